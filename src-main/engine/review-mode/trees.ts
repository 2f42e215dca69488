import type { FileVersion } from '#contract/change.ts';
import { emptyTree, joinRecords, kindOfMode, splitRecords, type Repo } from '../git/index.ts';

export interface Difference {
  path: string;
  from: FileVersion | null;
  to: FileVersion | null;
}

export function isSubmodule(version: FileVersion | null): boolean {
  return version !== null && kindOfMode(version.mode) === 'submodule';
}

/** Reads no file contents, so a partial clone fetches nothing. */
export async function differences(repo: Repo, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  const format = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
  const records = splitRecords(
    (await repo.git.run(['diff-tree', ...format, from, to, '--'])).stdout,
  ).values();
  const version = (mode = '', contentId = ''): FileVersion | null =>
    mode === '000000' ? null : { mode, contentId };
  return Array.from(records, (header) => {
    const [fromMode, toMode, fromId, toId] = header.slice(1).split(' ');
    return { path: records.next().value ?? '', from: version(fromMode, fromId), to: version(toMode, toId) };
  });
}

/** Input for `update-index -z --index-info` that applies the differences. */
export function indexInfo(changes: readonly Difference[]): Buffer {
  const removals = changes.flatMap(({ path, from, to }) => (to ? [] : `0 ${from?.contentId}\t${path}`));
  const updates = changes.flatMap(({ path, to }) => (to ? `${to.mode} ${to.contentId}\t${path}` : []));
  return joinRecords([...removals, ...updates]);
}

export interface NewCommit {
  tree: string;
  parent?: string;
  message: string;
  /** ISO 8601. Fixed by the caller, so that a repeated step makes the same commit again. */
  date: string;
}

/** Needs no identity from the user's config. */
export function commitTree(repo: Repo, { tree, parent, message, date }: NewCommit): Promise<string> {
  const identity = { NAME: 'Assay', EMAIL: 'assay@localhost', DATE: date };
  const env = Object.fromEntries(
    Object.entries(identity).flatMap(([field, value]) =>
      ['AUTHOR', 'COMMITTER'].map((role) => [`GIT_${role}_${field}`, value]),
    ),
  ) as NodeJS.ProcessEnv;
  const parents = parent ? ['-p', parent] : [];
  return repo.git.text(['commit-tree', '--no-gpg-sign', ...parents, tree], { env, input: `${message}\n` });
}

/** HEAD cannot point at a tree, so this stands for "before the first commit". */
export async function emptyCommit(repo: Repo): Promise<string> {
  const tree = await emptyTree(repo);
  await repo.git.run(['hash-object', '-w', '-t', 'tree', '--stdin']);
  return commitTree(repo, { tree, message: 'Before the first commit', date: '2000-01-01T00:00:00Z' });
}
