// Reviews each of a repository's last commits against its parent, and lists the findings to be looked over.
import { resolve } from 'node:path';
import { isRequired } from '#contract/finding.ts';
import { count, shortId } from '#contract/wording.ts';
import { openRepo, resolveRevision } from '../../src-main/engine/git/index.ts';
import { describeFinding, startReviewer } from './static-reviewer.ts';

interface Options {
  commits: number;
  rev: string;
  rule?: string[];
  types: boolean;
  verbose?: boolean;
}

export async function listAlarms(
  path: string,
  { commits, rev, rule, types, verbose }: Options,
): Promise<void> {
  const repo = await openRepo(resolve(path));
  const last = await resolveRevision(repo, rev);
  const log = await repo.git.text([
    'rev-list',
    '--parents',
    '--no-merges',
    '--min-parents=1',
    `-${commits}`,
    last,
  ]);
  const pairs = log
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
  using reviewer = startReviewer({ types });
  const totals = new Map<string, number>();
  let [found, alarmed] = [0, 0];
  for (const [commit, parent] of pairs) {
    const { findings, failed } = await reviewer.review(repo, parent, commit);
    found += findings.length;
    if (findings.some(isRequired)) alarmed += 1;
    for (const finding of findings) {
      const key = `${finding.severity} ${finding.rule}`;
      totals.set(key, (totals.get(key) ?? 0) + 1);
      if (rule?.includes(finding.rule) ?? true)
        console.log(`${shortId(commit)} ${describeFinding(finding, verbose)}`);
    }
    for (const { path, reason } of failed) console.log(`${shortId(commit)} failed ${path}: ${reason}`);
  }
  repo.blobs.close();

  console.log(`\n${count(pairs.length, 'commit')}, up to ${shortId(last)}: ${count(found, 'finding')}`);
  console.log(`  commits with a warning or worse: ${alarmed}`);
  for (const [key, total] of [...totals].sort()) console.log(`  ${key}: ${total}`);
}
