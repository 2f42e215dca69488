import { splitRecords } from './paths.ts';
import type { Repo } from './repo.ts';

/** Kinds of branch that the original git-flow starts from the production branch. */
const FROM_PRODUCTION = ['hotfix', 'support'];

/**
 * The branches that git-flow's configuration gives as the start of `branch`, the likeliest first. Empty where
 * git-flow is not set up. The original tool, its AVH edition and git-flow-next each write their own keys.
 */
export async function findGitFlowParents(repo: Repo, branch: string): Promise<string[]> {
  const { stdout } = await repo.git.run(['config', '-z', '--get-regexp', '^gitflow\\.'], {
    expectedExitCodes: [0, 1],
  });
  const config = new Map(splitRecords(stdout).map((record) => record.split('\n', 2) as [string, string]));
  const setting = (key: string): string | undefined => config.get(`gitflow.${key}`);
  const isPrefix = (prefix: string | undefined): boolean => Boolean(prefix && branch.startsWith(prefix));

  const [prefixKey] =
    config.entries().find(([key, value]) => key.endsWith('.prefix') && isPrefix(value)) ?? [];
  const kind = prefixKey?.slice('gitflow.branch.'.length, -'.prefix'.length) ?? branch;
  const named =
    setting(`branch.${branch}.base`) ??
    setting(`branch.${kind}.startpoint`) ??
    setting(`branch.${kind}.parent`);
  const [production, develop] = [setting('branch.master'), setting('branch.develop')];
  const startsFromProduction =
    [production, develop].includes(branch) ||
    FROM_PRODUCTION.some((one) => isPrefix(setting(`prefix.${one}`)));
  const parents = [named, ...(startsFromProduction ? [] : [develop]), production];
  return parents.filter((name) => name !== undefined);
}
