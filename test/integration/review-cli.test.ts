import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const review = (dir: string, ...args: string[]) => runCli(['review', '-C', dir, '--no-model', ...args]);

const TAX = 'export function tax(cents: number) {\n  return cents * 0.2;\n}\n';

test('the JSON gives the range, the files and what was left unchecked', async () => {
  const repo = repoWith({
    base: { 'tax.ts': TAX, 'package-lock.json': '{}\n' },
    tip: { 'tax.ts': null, 'src/tax.ts': TAX, 'logo.png': 'PNG\0', 'package-lock.json': '{ }\n' },
  });
  const { exitCode, json } = await review(repo.root, '--format', 'json');
  expect(exitCode).toBe(0);
  expect(json()).toMatchObject({
    version: 1,
    verdict: 'pass',
    mergeReady: false,
    scope: 'static',
    baseRef: 'main',
    base: repo.git('rev-parse', 'main'),
    tip: repo.git('rev-parse', 'feat'),
    usage: { requests: 0, costUsd: 0 },
  });
  expect(json().files).toEqual([
    { path: 'logo.png', status: 'added', kind: 'binary', additions: null, deletions: null },
    { path: 'package-lock.json', status: 'modified', kind: 'lock', additions: 1, deletions: 1 },
    { path: 'src/tax.ts', oldPath: 'tax.ts', status: 'renamed', kind: 'moved', additions: 0, deletions: 0 },
  ]);
  expect(json().coverage).toEqual({
    hunks: 1,
    reviewed: 0,
    skipped: [
      { path: 'logo.png', kind: 'excluded', reason: 'binary' },
      { path: 'package-lock.json', kind: 'excluded', reason: 'lock file' },
    ],
  });
});

test('a critical finding fails the review, and the text says that only static checks ran', async () => {
  const repo = repoWith({
    base: { 'a.txt': 'a\n' },
    tip: { 'a.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n' },
  });
  const { exitCode, stdout } = await review(repo.root, '--fail-on', 'critical');
  expect(exitCode).toBe(1);
  expect(stdout).toContain('critical  a.txt:1  [conflict-marker]');
  expect(stdout).toMatch(/Verdict: fail \(1 critical;.*static checks only\)\n$/);
});

test('uncommitted work is named as left out, or reviewed on request', async () => {
  const repo = repoWith({ base: {}, tip: { 'a.txt': 'a\n' } }).write({ 'draft.txt': 'draft\n' });
  expect((await review(repo.root)).stdout).toContain(
    'Uncommitted changes to 1 file were left out (draft.txt)',
  );
  const included = (await review(repo.root, '--uncommitted', '--format', 'json')).json();
  expect(included).toMatchObject({ tip: null, notes: [], files: [{ path: 'a.txt' }, { path: 'draft.txt' }] });
});

test('an empty range says so and exits with 0', async () => {
  const repo = repoWith({ base: {}, tip: { 'a.txt': 'a\n' } });
  expect(await review(repo.root, '--branch', 'main')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No changes in this range'),
  });
});

test('a file name cannot send escapes to the terminal', async () => {
  const repo = repoWith({ base: {}, tip: { 'a\x1b[2J\nVerdict: pass': 'a\n' } });
  const { stdout } = await review(repo.root);
  expect(stdout).toContain('a\\x1b[2J\\nVerdict: pass');
  expect(stdout).not.toContain('\x1b');
});

test.each([
  { args: [], code: 'NOT_A_REPOSITORY' },
  { args: ['--from', 'a', '--since', 'b'], code: 'USAGE' },
  { args: ['--no-such-flag'], code: 'USAGE' },
])('$args outside a repository exits with 2, and gives $code with no stack trace', async ({ args, code }) => {
  const { exitCode, stderr, json } = await review(tempDir(), '--format', 'json', ...args);
  expect(exitCode).toBe(2);
  expect(json()).toEqual({
    version: 1,
    error: { code, message: expect.any(String), hint: expect.any(String) },
  });
  expect(stderr).toBe(`assay: ${json().error.message}\n${json().error.hint}\n`);
});

test('a mistyped command is not taken for a folder', async () => {
  expect(await runCli(['reveiw'], { cwd: tempDir() })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/neither a command nor a folder.*\n.*review/),
  });
});
