import { z } from 'zod';
import type { Side } from '#contract/change.ts';
import { blameLines, readLog, splitLines } from '../../git/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import { describeCommit, numbered } from './format.ts';
import { pathOn, type Subject } from './subject.ts';
import { describeLines, lineRange, linesInput } from './files.ts';
import { atSide, pathInput, readLines, defineReviewTool, suggestSkip, sideInput } from './tool.ts';

const COMMITS_PER_PAGE = 30;
const BODY_LINES = 6;

/** Null for the empty tree, which has no history. */
function commitOn({ head, change }: Subject, side: Side): string | null {
  return side === 'base' && change ? change.range.base : head;
}

export const logTool = defineReviewTool({
  name: 'git_log',
  description: 'Commits, newest first, optionally only those that touch a file or folder.',
  input: z.object({ path: pathInput.optional(), side: sideInput, skip: z.int().min(0).optional() }),
  label: ({ path, side }) => `Read the log${path ? ` of ${path}` : ''}${atSide(side)}`,
  async *rows({ path, side = 'tip', skip = 0 }, { source: { subject } }) {
    const end = commitOn(subject, side);
    if (end === null) return;
    const selection = [`--max-count=${skip + COMMITS_PER_PAGE + 1}`, ...(path ? ['--follow'] : []), end];
    // Git's own --skip miscounts together with --follow.
    const all = await readLog(subject.tip.repo, selection, path ? [pathOn(subject, side, path)] : []);
    for (const commit of await maskSecretsIn(all.slice(skip, skip + COMMITS_PER_PAGE))) {
      const body = splitLines(commit.body).filter((line) => line.trim() !== '');
      const shown = body.length > BODY_LINES ? ['[A long message: see read_diff with this commit.]'] : body;
      yield { text: [describeCommit(commit), ...shown].join('\n  ') };
    }
    if (all.length > skip + COMMITS_PER_PAGE)
      yield { text: `[Cut here. Go on with skip ${skip + COMMITS_PER_PAGE}.]` };
  },
  whenCut: suggestSkip,
  whenEmpty: 'No commit matches.',
});

export const blameTool = defineReviewTool({
  name: 'git_blame',
  description: 'The commit that last changed each line.',
  input: linesInput,
  label: (lines) => `Blamed ${describeLines(lines)}`,
  async *rows({ path, side = 'tip', start_line, end_line }, { source }, signal) {
    const { subject } = source;
    const { repo } = subject.tip;
    const lines = await readLines(source, side, path);
    const range = lineRange(path, lines.length, start_line, end_line);
    const commit = commitOn(subject, side);
    if (lines.length === 0 || commit === null) return;
    const name = pathOn(subject, side, path);
    const uncommitted = side === 'tip' && subject.change?.range.uncommitted && (await subject.tip.read(name));
    const ids = await blameLines(repo, name, uncommitted ? { uncommitted } : { commit }, range, signal);
    const distinct = [...new Set(ids)].filter((id) => id !== null);
    const commits = distinct.length > 0 ? await readLog(repo, ['--no-walk', ...distinct]) : [];
    const texts = numbered(lines.slice(range.first - 1, range.last), range.first);
    for (const [at, text] of texts.entries()) {
      const blamed = commits.find(({ id }) => id === ids[at]);
      const heading = blamed ? describeCommit(blamed) : 'Not committed';
      yield { text: at > 0 && ids[at] === ids[at - 1] ? text : `${heading}\n${text}` };
    }
  },
  whenCut: ({ start_line = 1 }, shown) => `Go on with start_line ${start_line + shown}.`,
  whenEmpty: 'The file is empty.',
});
