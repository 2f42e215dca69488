import { isUtf8 } from 'node:buffer';
import { printableName } from '#contract/printable.ts';
import { placeOf, sourceWords } from '#contract/review-wording.ts';
import type { Exported } from '#contract/triage.ts';
import { shortId } from '#contract/wording.ts';
import type { Change } from '../../../change/index.ts';
import { gitPatchOf, type Rewrite } from '../../../triage/fixes/index.ts';
import { isBinary } from '../../../git/index.ts';
import type { Symbols } from '../../../code/symbols/index.ts';
import { CommentPlaces } from './comment-place.ts';
import { commentLine, commentSyntaxAt } from './comment-syntax.ts';
import type { Note } from './notes.ts';

const WIDTH = 90;
const WRAPPED_LINE = new RegExp(`.{1,${WIDTH}}(?: +|$)|[^ ]+ *`, 'gs');

type LeaveOut = (note: Note, reason: string) => void;

/** `about` says which code is meant, where that is not simply the next line. */
function wordsOf(note: Note, about: string | undefined): string[] {
  const { severity, title, body, scenario, suggestion } = note;
  const label = [severity, sourceWords(note), about].filter(Boolean).join(', ');
  const suggested = suggestion === '' ? 'Delete this.' : suggestion && `Suggested:\n${suggestion.trimEnd()}`;
  const text = [title, body, scenario && `How it fails: ${scenario}`, suggested].filter(Boolean).join('\n');
  return `REVIEW(${label}): ${text}`.split(/\r?\n/).flatMap((line) => line.match(WRAPPED_LINE) ?? '');
}

/** Where a line of the base is in the tip, or where the lines that replaced it begin. */
function tipLineOf({ files }: Change, path: string, baseLine: number): number {
  const edits = files.find((file) => file.path === path)?.hunks.flatMap((hunk) => hunk.edits) ?? [];
  const edit = edits.findLast(({ baseStart }) => baseStart <= baseLine);
  if (!edit) return baseLine;
  const past = baseLine - (edit.baseStart + edit.baseCount);
  return past < 0 ? edit.tipStart : edit.tipStart + edit.tipCount + past;
}

function aboutWords({ side, line, endLine }: Note, linesDown: number): string | undefined {
  if (line === null) return 'whole file';
  const last = endLine ?? line;
  if (side === 'base') return last > line ? `old lines ${line}-${last}` : `old line ${line}`;
  if (linesDown !== 0) return last > line ? `lines ${line}-${last}` : `line ${line}`;
  return last > line ? `next ${last - line + 1} lines` : undefined;
}

async function readEditable({ tip }: Change, path: string): Promise<string | { reason: string }> {
  const [entry, content] = [(await tip.list()).get(path), await tip.read(path)];
  if (!entry) return { reason: 'the file is gone' };
  if (entry.kind !== 'file' || !content || isBinary(content)) return { reason: 'it is not a text file' };
  if (!isUtf8(content) || !path.isWellFormed()) return { reason: 'the file or its name is not UTF-8' };
  return content.toString();
}

async function annotate(
  change: Change,
  symbols: Symbols,
  path: string,
  notes: readonly Note[],
  leaveOut: LeaveOut,
): Promise<Rewrite[]> {
  const before = await readEditable(change, path);
  if (typeof before !== 'string') {
    for (const note of notes) leaveOut(note, before.reason);
    return [];
  }
  const lines = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const ending = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  const places = new CommentPlaces(symbols, path, lines);
  const added = new Map<number, string>();
  for (const note of notes) {
    const line = note.side === 'base' && note.line !== null ? tipLineOf(change, path, note.line) : note.line;
    const wanted = (line ?? 1) - 1;
    const index = await places.near(wanted);
    const syntax = index === null ? undefined : commentSyntaxAt(path, lines.slice(0, index));
    if (index === null || !syntax) {
      leaveOut(note, 'Assay knows no way to write a comment there');
      continue;
    }
    const indent = /^[ \t]*/.exec(lines[index] ?? '')?.[0] ?? '';
    const words = wordsOf(note, aboutWords(note, wanted - index));
    const comment = words.map((text) => indent + commentLine(syntax, text) + ending).join('');
    added.set(index, (added.get(index) ?? '') + comment);
  }
  const after = [...lines, ''].map((line, index) => (added.get(index) ?? '') + line).join('');
  return added.size > 0 ? [{ path, before, after }] : [];
}

/**
 * A patch for `git apply` on the tip, which adds each note as a comment above its code and alters no line. Notes
 * that have no place in the code are written out above the first file, where git ignores them.
 */
export async function formatCommentPatch(
  change: Change,
  symbols: Symbols,
  notes: readonly Note[],
): Promise<Exported> {
  const leftOut: string[] = [];
  const leaveOut: LeaveOut = (note, reason) =>
    leftOut.push(
      [
        `Not in the patch, since ${reason}: ${printableName(placeOf(note))}`,
        ...wordsOf(note, undefined),
      ].join('\n'),
    );
  for (const note of notes) if (note.outdated) leaveOut(note, 'its code is gone');

  const rewrites: Rewrite[] = [];
  const current = notes.filter(({ outdated }) => !outdated);
  for (const [path, own] of Map.groupBy(current, (note) => note.path)) {
    rewrites.push(...(await annotate(change, symbols, path, own, leaveOut)));
  }

  const { branch, head, uncommitted } = change.range;
  const where = uncommitted || !head ? 'the working tree' : shortId(head);
  const preamble = [`Review of ${printableName(branch)}. Use \`git apply\` on ${where}.`, ...leftOut]
    .join('\n\n')
    .split('\n')
    .map((line) => `${commentLine(['#'], line)}\n`);
  return {
    text: `${preamble.join('')}\n${gitPatchOf(rewrites)}`,
    included: notes.length - leftOut.length,
    leftOut: leftOut.length,
  };
}
