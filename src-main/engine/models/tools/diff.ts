import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import { formatHunks, loadChange, type DiffedFile } from '../../change/index.ts';
import { findCommit, isAncestor, recordedFirstParent, splitLines } from '../../git/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import { describeCommit, describeFile } from './format.ts';
import { Source } from './source.ts';
import { subjectOfChange } from './subject.ts';
import { pathFilter } from './files.ts';
import { after, type Row } from './page.ts';
import { pathInput, defineReviewTool, skipInput, suggestSkip } from './tool.ts';

async function* fileRows(source: Source, file: DiffedFile): AsyncGenerator<Row> {
  const texts = await source.texts(file);
  yield {
    text: `### ${describeFile(file)}${'reason' in texts ? `, not readable: ${texts.reason}` : ''}`,
    startsBlock: true,
  };
  if ('reason' in texts) return;
  const formatted = formatHunks(texts, file.hunks);
  for (const [index, hunk] of file.hunks.entries()) {
    let { baseStart: base, tipStart: tip } = hunk;
    for (const text of splitLines(formatted[index] ?? '')) {
      const onBase = /^[ -]/.test(text) && { base: base++ };
      const onTip = /^[ +]/.test(text) && { tip: tip++ };
      yield {
        text,
        shows: { path: file.path, ...onBase, ...onTip },
        startsBlock: index > 0 && text.startsWith('@@'),
      };
    }
  }
}

async function* changeRows(source: Source, path: string | undefined): AsyncGenerator<Row> {
  const isWanted = pathFilter(path);
  for (const file of source.subject.change?.files ?? []) {
    if (isWanted(file.path) || isWanted(file.oldPath ?? file.path)) yield* fileRows(source, file);
  }
}

/** Other branches, stashes and unreachable objects stay out of reach. */
async function commitInHistory({ subject }: Source, id: string): Promise<string> {
  const { repo } = subject.tip;
  const commit = /^[0-9a-f]{4,64}$/i.test(id) ? await findCommit(repo, id) : null;
  for (const end of [subject.head, subject.change?.range.base]) {
    if (commit && end && (await isAncestor(repo, commit, end))) return commit;
  }
  throw new AssayError('COMMIT_NOT_FOUND', `"${id}" is not the id of a commit in this history.`, {
    hint: 'Take an id from git_log.',
  });
}

async function* commitRows(
  source: Source,
  id: string,
  path?: string,
  signal?: AbortSignal,
): AsyncGenerator<Row> {
  const { repo } = source.subject.tip;
  const head = await commitInHistory(source, id);
  const base = await recordedFirstParent(repo, head);
  await using change = await loadChange(
    repo,
    { branch: id, baseRef: '', base, head, uncommitted: false },
    signal,
  );
  const commit = await maskSecretsIn(change.commits.at(-1));
  if (commit) yield* [describeCommit(commit), ...splitLines(commit.body)].map((text) => ({ text }));
  // These lines are not the change's, so they do not count as shown.
  for await (const { text } of changeRows(new Source(subjectOfChange(change), source.whyWithheld), path)) {
    yield { text };
  }
}

export const readDiffTool = defineReviewTool({
  name: 'read_diff',
  description:
    'The diff from base to tip, or of one commit. Without a path (file, folder or glob), all of it.',
  input: z.object({
    path: pathInput.optional(),
    commit: z.string().optional(),
    skip: skipInput,
  }),
  label: ({ path, commit }) =>
    commit
      ? `Read commit ${commit.slice(0, 7)}${path ? ` in ${path}` : ''}`
      : `Read the diff of ${path || 'the change'}`,
  rows: ({ path, commit, skip }, { source }, signal) =>
    after(skip, commit ? commitRows(source, commit, path, signal) : changeRows(source, path)),
  whenCut: suggestSkip,
  whenEmpty: ({ source }) =>
    source.subject.change ? 'The change has nothing there.' : 'No change is open. Give a commit.',
});
