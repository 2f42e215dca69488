import { extname } from 'node:path';
import type { Side } from '#contract/change.ts';
import type { Citation } from '#contract/chat-message.ts';
import { BRANCH_KEYS, type BranchKey } from '#contract/compare.ts';
import { splitAnswer } from '#contract/edit-blocks.ts';
import { count } from '#contract/wording.ts';
import type { Change } from '../change/index.ts';
import { pathOn, snapshotOn, subjectOfChange, type Subject } from '../models/tools/index.ts';
import { splitLines } from '../git/index.ts';

const FENCED_CODE = /^\s*(`{3,}|~{3,})[^]*?(?:^\s*\1|(?![^]))/gm;
/** A path may hold spaces only at the start of a code span. */
const CITATION =
  /(?<lead>(?<=`)[^`\n:]{1,200} )?(?<![^\s`*"'(,;|>[])(?<path>[^\s`*"',;|:<>]{1,300}):(?<line>\d+)(?:[-–](?<end>\d+))?(?<base> \(base\))?/gu;

/** The paths that `name` may mean: itself, or those that end in it, changed files for preference. */
async function pathsFor(subject: Subject, side: Side, name: string): Promise<string[]> {
  const entries = await snapshotOn(subject, side).list();
  const exact = [name, pathOn(subject, side, name)].find((path) => entries.has(path));
  if (exact !== undefined) return [exact];
  const ending = [...entries.keys()].filter((path) => path.endsWith(`/${name}`));
  const changed = ending.filter((path) => subject.change?.files.some((file) => file.path === path));
  return changed.length > 0 ? changed : ending;
}

async function locate(
  subject: Subject,
  name: string,
  sides: Side[],
): Promise<{ side: Side; paths: string[] } | null> {
  for (const side of sides) {
    const paths = await pathsFor(subject, side, name.replace(/^\.?\//, ''));
    if (paths.length > 0) return { side, paths };
  }
  return null;
}

/** Tells `src/gone.ts:3` from `example.com:8080` and `12:30`. */
async function looksLikeFile({ tip }: Subject, name: string): Promise<boolean> {
  const extension = extname(name);
  if (!/^\.[a-z]\w*$/i.test(extension)) return false;
  return name.includes('/') || (await tip.list()).keys().some((path) => path.endsWith(extension));
}

async function check(subject: Subject, match: RegExpExecArray): Promise<Citation | null> {
  const { lead = '', path: written = '', line: first, end, base } = match.groups ?? {};
  const place = match[0].slice(lead.length + written.length);
  const isBase = base !== undefined || match.input.startsWith('` (base)', match.index + match[0].length);
  // A bracket in front may be part of the path, as in `(app)/page.tsx`, or part of the sentence.
  const bare = written.replace(/^[([]+/, '');
  for (const name of new Set([lead + written, written, bare])) {
    const found = await locate(subject, name, isBase ? ['base'] : ['tip', 'base']);
    const [path, ...others] = found?.paths ?? [];
    if (!found || path === undefined) continue;
    const text = name + place;
    if (others.length > 0)
      return { text, target: null, reason: `${count(found.paths.length, 'file')} have this name.` };
    const length = splitLines((await snapshotOn(subject, found.side).readText(path)) ?? '').length;
    const [line, endLine] = [Number(first), Number(end ?? first)];
    if (line < 1 || endLine < line || endLine > length) {
      return { text, target: null, reason: `${path} has ${count(length, 'line')}.` };
    }
    return { text, target: { path: pathOn(subject, 'tip', path), side: found.side, line, endLine } };
  }
  if (!(await looksLikeFile(subject, bare))) return null;
  return {
    text: bare + place,
    target: null,
    reason: `There is no file ${bare}${isBase ? ' at the base' : ''}.`,
  };
}

/** In a comparison, `(A)` or `(B)` names the branch. Without one, it is the only branch that changes the file. */
async function checkInBranches(
  branches: Record<BranchKey, Change>,
  match: RegExpExecArray,
): Promise<Citation | null> {
  const [mark = '', letter] = /^`? \(([AB])\)/.exec(match.input.slice(match.index + match[0].length)) ?? [];
  const found: Citation[] = [];
  for (const branch of BRANCH_KEYS.filter((key) => !letter || key === letter.toLowerCase())) {
    const citation = await check(subjectOfChange(branches[branch]), match);
    if (!citation) continue;
    const text = citation.text + (mark.startsWith(' ') ? mark : '');
    found.push(citation.target ? { text, target: { ...citation.target, branch } } : { ...citation, text });
  }
  const changed = found.filter(
    ({ target }) => target?.branch && branches[target.branch].files.some(({ path }) => path === target.path),
  );
  const [first = null] = [...changed, ...found];
  const isUnclear = changed.length > 1 && changed.some(({ target }) => target?.side === 'tip');
  return first && isUnclear
    ? { text: first.text, target: null, reason: 'It does not say which branch it means.' }
    : first;
}

/** The distinct citations in an answer's prose. Code blocks and edit blocks hold none. */
export async function checkCitations(subject: Subject, answer: string): Promise<Citation[]> {
  const prose = splitAnswer(answer)
    .flatMap((segment) => (segment.type === 'markdown' ? [segment.text.replace(FENCED_CODE, '')] : []))
    .join('\n');
  const citations = new Map<string, Citation>();
  for (const match of prose.matchAll(CITATION)) {
    const citation = await (subject.branches
      ? checkInBranches(subject.branches, match)
      : check(subject, match));
    if (citation && !citations.has(citation.text)) citations.set(citation.text, citation);
  }
  return [...citations.values()];
}
