import { problemOf, type Problem } from '#contract/errors.ts';
import { shortId } from '#contract/wording.ts';
import { readCheckedOut } from '../../change/index.ts';
import { listWorkTrees, uncommittedPaths, type Repo } from '../../git/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { reviewHoldingHead } from '../../review-mode/index.ts';
import { followBranch, reviewKeyOf } from '../../triage/index.ts';

export interface DirtyTree {
  repo: Repo;
  files: number;
}

/** The work trees that have uncommitted work, by the name of its review. What review mode has staged is none. */
export async function findDirtyTrees(
  db: Database,
  repo: Repo,
  openRepo: (path: string) => Promise<Repo>,
): Promise<{ trees: Map<string, DirtyTree>; problems: Problem[] }> {
  const [trees, problems] = [new Map<string, DirtyTree>(), [] as Problem[]];
  for (const folder of await listWorkTrees(repo)) {
    try {
      const tree = await openRepo(folder);
      const files = (await reviewHoldingHead(tree)) ? 0 : (await uncommittedPaths(tree)).length;
      if (files === 0) continue;
      const { branch, commit } = await readCheckedOut(tree);
      const reviewed = { repo: tree, range: { branch: branch ?? shortId(commit) } };
      await followBranch(db, reviewed);
      trees.set(reviewKeyOf(db, reviewed).branch, { repo: tree, files });
    } catch (error) {
      problems.push(problemOf(error));
    }
  }
  return { trees, problems };
}
