import { splitRecords } from './paths.ts';
import type { Repo } from './repo.ts';

/** One entry in the reflog of a work tree's HEAD. */
export interface HeadMove {
  /** Tells it from the other entries. */
  id: string;
  commit: string;
  /** Such as `checkout: moving from main to fix`. */
  message: string;
}

const MOST_MOVES = 200;

/** The latest ones, oldest first. There are none where reflogs are turned off. */
export async function listHeadMoves({ git }: Repo): Promise<HeadMove[]> {
  const options = ['--walk-reflogs', `--max-count=${MOST_MOVES}`, '--date=unix', '--format=%H %gd %gs'];
  const log = await git.text(['log', ...options, 'HEAD', '--'], { expectedExitCodes: [0, 128] });
  const entries = [...log.matchAll(/^(\w+) HEAD@\{\d+\} (.*)/gm)].reverse();
  return entries.map(([id, commit = '', message = '']) => ({ id, commit, message }));
}

/** The new content id of each path that differs between two trees, or that one commit changes. Zeros if it is deleted. */
export async function listChangedContent({ git }: Repo, ...revs: string[]): Promise<Map<string, string>> {
  const args = ['diff-tree', '-r', '-z', '--no-renames', '--no-commit-id', ...revs, '--'];
  const records = splitRecords((await git.run(args)).stdout).values();
  return new Map(records.map((header) => [records.next().value ?? '', header.split(' ')[3] ?? '']));
}
