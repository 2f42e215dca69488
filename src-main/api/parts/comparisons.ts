import { LRUCache } from 'lru-cache';
import type { BranchPair } from '#contract/compare.ts';
import { loadBranches, type Branches } from '../../engine/overview/compare/index.ts';
import { appPart, type App } from '../app.ts';
import { repoAt } from './repos.ts';

const recentComparisons = appPart(() => new LRUCache<string, Branches>({ max: 3 }));

/** A pair is all that it takes to load a comparison again, so one can be dropped at any time. */
export async function branchesAt(
  app: App,
  { repo: path, pair }: { repo: string; pair: BranchPair },
  signal?: AbortSignal,
): Promise<Branches> {
  const repo = await repoAt(app, path);
  const key = JSON.stringify([repo.root, pair.a, pair.b, pair.base]);
  const branches = recentComparisons(app).get(key) ?? (await loadBranches(repo, pair, signal));
  // A fetch or a newer git may let the next try succeed.
  if (branches.comparison.merge.state !== 'unknown') recentComparisons(app).set(key, branches);
  return branches;
}
