import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { finishReview } from '#contract/review-run.ts';
import { problemFrom } from '../support/app.ts';
import { CLI_SOURCE } from '../support/cli.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { ODD_REPOS, shopRepo } from '../support/odd-repos.ts';
import { TestRepo } from '../support/repo.ts';
import { claim, findings, readingPatch } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startReviewers } from '../integration/review/support.ts';

const range = { branch: 'feat', base: { kind: 'divergence', ref: 'main' } } as const;
const fault = claim('shop/tax.py', 'return cents // 5');

const TOOL_CALLS: [string, object, string][] = [
  ['read_file', { path: 'shop/cart.ts', side: 'base' }, 'cents.length'],
  ['read_diff', { path: 'shop/tax.py' }, 'def tax(cents)'],
  ['list_files', {}, 'manual'],
  ['grep', { pattern: 'a fifth' }, 'manual/tax.md'],
  ['find_symbols', { query: 'total' }, 'shop/cart.ts'],
  ['find_references', { name: 'tax' }, 'tax'],
  ['get_impact', {}, 'total'],
  ['get_structural_diff', {}, 'tax'],
  ['git_log', { path: 'shop/tax.py' }, 'Charge tax'],
  ['git_blame', { path: 'shop/tax.py' }, 'Charge tax'],
];

/** A full review, its reports, the index, every tool, a comment and a comparison. */
async function useEverything(root: string, changed: string[]) {
  const { client, request } = await startReviewers(root, {
    correctness: (seen) =>
      readingPatch(seen, findings(...(seen.text.includes('shop/tax.py') ? [fault] : []))),
  });
  const target = { repo: root, range };
  const result = await finishReview(await client.review.run({ ...request, range }));
  expect(result.files.map(({ path }) => path).sort()).toEqual(changed.toSorted());
  expect(result.coverage.skipped.filter(({ kind }) => kind === 'failed')).toMatchObject(
    changed.includes('menu.py') ? [{ path: 'menu.py', reason: expect.stringContaining('encoding') }] : [],
  );
  expect(result.findings).toContainEqual(expect.objectContaining({ title: fault.title, line: 2 }));
  for (const format of ['text', 'markdown', 'sarif'] as const)
    expect(await client.report.render({ repo: root, result, format })).toContain('shop/tax.py');

  const { results } = await client.symbols.search({ at: { repo: root, rev: 'feat' }, query: 'tax' });
  expect(results).toContainEqual(expect.objectContaining({ name: 'tax', path: 'shop/tax.py' }));
  for (const [name, input, shown] of TOOL_CALLS) {
    const outcome = await client.tools.call({ ...target, name, input });
    expect(outcome, name).toEqual({ isError: false, text: expect.stringContaining(shown) });
  }

  const place = { path: 'shop/tax.py', side: 'tip', line: 2, endLine: 2 } as const;
  await client.triage.saveComment({ target, comment: { id: 'one', body: 'Why five?', place } });
  expect((await client.triage.list({ target })).comments).toMatchObject([place]);
}

test.each(Object.entries(ODD_REPOS))('every command works on %s', async (_name, odd) => {
  const repo = odd.build();
  const before = fingerprint(repo);
  if (odd.changed) {
    await useEverything(repo.root, odd.changed);
  } else {
    const { review } = await startReviewers(repo.root);
    expect(await problemFrom(review({ range }))).toMatchObject({ code: odd.refusal });
  }
  expect(fingerprint(repo)).toEqual(before);
});

const USUAL = ODD_REPOS.plain.changed;

test('every command works on a bare clone', async () => {
  await useEverything(shopRepo().clone('--bare').root, USUAL);
});

test('every command works in a read-only folder with spaces in its path, and writes nothing there', async () => {
  const repo = new TestRepo(join(tempDir(), 'My Projects', 'the shop (copy)'));
  cpSync(shopRepo().root, repo.root, { recursive: true });
  // Root may write anywhere, so the proof is that no file or folder is touched.
  const touched = () => execFileSync('find', [repo.root, '-newer', stamp], { encoding: 'utf8' });
  execFileSync('chmod', ['-R', 'a-w', repo.root]);
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', repo.root]));
  const stamp = join(tempDir(), 'stamp');
  writeFileSync(stamp, '');
  await useEverything(repo.root, USUAL);
  expect(touched()).toBe('');
});

test('a review from a pre-commit hook sees the work in hand, and leaves the commit as it was', () => {
  const repo = shopRepo();
  const output = join(tempDir(), 'review.json');
  const assay = `ASSAY_HOME='${tempDir('home')}' '${process.execPath}' '${CLI_SOURCE}'`;
  const hook = `#!/bin/sh\n${assay} review --uncommitted --no-model --format json >'${output}'\n`;
  writeFileSync(repo.path('.git/hooks/pre-commit'), hook, { mode: 0o755 });
  repo.write({ 'NOTES.md': 'Prices are in euros.\n', 'loose.txt': 'Not for this commit.\n' });
  repo.git('commit', '--quiet', '--message', 'Use euros', 'NOTES.md');

  const { files } = JSON.parse(readFileSync(output, 'utf8'));
  expect(files).toMatchObject([{ path: 'NOTES.md' }, { path: 'loose.txt' }]);
  expect(repo.git('show', '--format=', '--name-only')).toBe('NOTES.md');
  expect(repo.git('status', '--short')).toBe('?? loose.txt');
});
