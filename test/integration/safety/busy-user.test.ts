import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { taxRepo } from '../../support/chat.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import type { TestRepo } from '../../support/repo.ts';
import { claim, findings } from '../../support/reviewers.ts';
import { startReviewers } from '../review/support.ts';

function prune(repo: TestRepo) {
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '--quiet', '--prune=now');
}

const MEANWHILE: Record<string, (repo: TestRepo) => unknown> = {
  commits: (repo) => repo.commit('Mend the rate', { 'src/tax.ts': 'export const taxOn = 1;\n' }),
  stashes: (repo) => repo.write({ 'src/tax.ts': 'half done\n' }).git('stash', '--quiet'),
  'switches branch': (repo) => repo.git('checkout', '--quiet', 'main'),
  'collects garbage': prune,
  'holds index.lock': (repo) => repo.write({ '.git/index.lock': '' }),
};

test.each(Object.keys(MEANWHILE))('a review keeps to its commits while the user %s', async (name) => {
  const repo = taxRepo();
  repo.git('repack', '--quiet', '-d');
  const tip = repo.git('rev-parse', 'feat');
  let asLeft;
  const { review } = await startReviewers(repo.root, {
    correctness({ toolResults }) {
      if (toolResults.length > 0)
        return findings(claim('src/tax.ts', 'const rate = 2;', { body: toolResults[0] }));
      MEANWHILE[name](repo);
      asLeft = fingerprint(repo);
      return { toolCalls: [{ name: 'read_file', input: { path: 'README.md' } }] };
    },
  });
  const result = await review();
  expect(result).toMatchObject({ tip, verdict: 'conditional' });
  expect(result.findings).toContainEqual(
    expect.objectContaining({ line: 2, body: expect.stringContaining('# Invoices') }),
  );
  expect(fingerprint(repo)).toEqual(asLeft);
});

test('a branch that is deleted and pruned while it is open is named, and never passes unread', async () => {
  const repo = taxRepo();
  const { client, openChange } = startApp();
  const { id } = await openChange(repo);
  repo.git('checkout', '--quiet', 'main');
  repo.git('branch', '-D', 'feat');
  prune(repo);
  const problem = await problemFrom(client.review.static({ changeId: id }));
  expect(problem).toMatchObject({ code: 'GIT_FAILED', hint: expect.stringContaining('git fsck') });
});
