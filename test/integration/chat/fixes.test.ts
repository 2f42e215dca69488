import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Range } from '#contract/range.ts';
import type { OpenMode } from '#contract/repo.ts';
import { problemFrom, startApp } from '../../support/app.ts';
import { taxRepo } from '../../support/chat.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { repoWith } from '../../support/repo.ts';
import { claim, findings } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { startReviewers } from '../review/support.ts';

const RATE = { path: 'src/tax.ts', search: '  const rate = 2;\n', replace: '  const rate = 21;\n' };
const NEW_FILE = { path: 'docs/new/rates.md', search: '', replace: '# Rates\n' };

async function startFixing(repo = taxRepo(), range: Range = {}, mode: OpenMode = 'readOnly') {
  const { app, client, openChange } = startApp();
  const scope = { repo: repo.root, changeId: (await openChange(repo, range, mode)).id };
  return {
    app,
    repo,
    check: (...edits) => client.chat.fixes.check({ ...scope, edits }),
    apply: (target, ...edits) => client.chat.fixes.apply({ ...scope, edits, target }),
    undo: ({ id }) => client.chat.fixes.undo({ repo: repo.root, id }),
  };
}

test('checking writes nothing; applying writes to the working tree; undo works after a restart', async () => {
  const { app, repo, check, apply } = await startFixing();
  chmodSync(repo.path('src/tax.ts'), 0o755);
  const status = repo.git('status', '--porcelain');

  const checked = await check(RATE);
  expect(checked).toMatchObject({ targets: ['workingTree', 'patch', 'branch'], applied: null });
  expect(checked.files[0].diff).toMatch(
    /^@@ -1,4 \+1,4 @@\n.*\n- {2}const rate = 2;\n\+ {2}const rate = 21;\n/,
  );
  expect(repo.read('src/tax.ts')).toContain('rate = 2;');

  const fix = await apply('workingTree', RATE, NEW_FILE);
  expect(repo.read('src/tax.ts')).toContain('rate = 21;');
  if (!ON_WINDOWS) expect(statSync(repo.path('src/tax.ts')).mode & 0o777).toBe(0o755);
  expect(await apply('workingTree', RATE, NEW_FILE)).toEqual(fix);
  expect((await check(RATE, NEW_FILE)).applied).toEqual(fix);

  await startApp({ ASSAY_HOME: app.home }).client.chat.fixes.undo({ repo: repo.root, id: fix.id });
  expect(repo.read('src/tax.ts')).toContain('rate = 2;');
  expect(repo.git('status', '--porcelain')).toBe(status);
  expect(existsSync(repo.path('docs'))).toBe(false);
});

test('undo keeps later edits elsewhere in the file, and refuses to lose one in the same place', async () => {
  const filler = 'a\nb\nc\nd\ne\nf\n';
  const { repo, apply, undo } = await startFixing(
    repoWith({ base: {}, tip: { 'a.txt': `one\n${filler}two\n` } }),
  );
  const [first, second] = await Promise.all([
    apply('workingTree', { path: 'a.txt', search: 'one\n', replace: 'ONE\n' }),
    apply('workingTree', { path: 'a.txt', search: 'two\n', replace: 'TWO\n' }),
  ]);

  await undo(first);
  expect(repo.read('a.txt')).toBe(`one\n${filler}TWO\n`);
  repo.write({ 'a.txt': `one\n${filler}TWO, by hand\n` });
  expect((await problemFrom(undo(second))).code).toBe('FIX_CHANGED');
  expect(repo.read('a.txt')).toContain('by hand');
});

test('line endings, a byte-order mark and a missing last line feed are kept', async () => {
  const { repo, apply } = await startFixing(repoWith({ base: {}, tip: { 'a.txt': '\ufeffone \r\ntwo' } }));
  await apply('workingTree', { path: 'a.txt', search: 'one\ntwo\n', replace: '$&\nTWO\n' });
  expect(repo.read('a.txt')).toBe('\ufeff$&\r\nTWO');
});

test.each(['reviewMode', 'another branch'])(
  'in %s a fix goes to a branch or a patch, and nothing else moves',
  async (where) => {
    const repo = taxRepo();
    if (where !== 'reviewMode') repo.git('checkout', '--quiet', 'main');
    const { check, apply, undo } = await startFixing(
      repo,
      { branch: 'feat' },
      where === 'reviewMode' ? where : 'readOnly',
    );
    const state = () => [
      repo.git('rev-parse', 'HEAD', 'feat', 'main'),
      repo.git('ls-files', '--stage'),
      repo.git('status', '--porcelain'),
    ];
    const before = state();

    expect((await check(RATE)).targets).toEqual(['patch', 'branch']);
    expect((await problemFrom(apply('workingTree', RATE))).code).toBe('FIX_TARGET_UNAVAILABLE');
    const branch = await apply('branch', RATE, NEW_FILE);
    const patch = await apply('patch', RATE, NEW_FILE);
    expect(state()).toEqual(before);
    expect(repo.git('rev-parse', `${branch.location}^`)).toBe(repo.git('rev-parse', 'feat'));

    const clone = repo.clone('--branch', 'feat');
    clone.git('apply', '--index', patch.location);
    expect(clone.read('src/tax.ts')).toContain('rate = 21;');
    expect(clone.git('write-tree')).toBe(repo.git('rev-parse', `${branch.location}^{tree}`));

    await Promise.all([undo(branch), undo(patch)]);
    expect(repo.git('branch', '--list', 'assay-fix/*')).toBe('');
    expect(existsSync(patch.location)).toBe(false);
  },
);

test('a fix branch that has been built on is not removed', async () => {
  const { repo, apply, undo } = await startFixing();
  const fix = await apply('branch', RATE);
  repo.git('checkout', '--quiet', fix.location);
  expect((await problemFrom(undo(fix))).code).toBe('FIX_CHANGED');
  repo.commit('Go on from the fix');
  repo.git('checkout', '--quiet', 'feat');
  expect((await problemFrom(undo(fix))).code).toBe('FIX_CHANGED');
});

test('an edit that cannot be placed, or leads out of the files, is refused with the rest of its fix', async () => {
  const outside = tempDir('outside');
  const repo = taxRepo();
  symlinkSync(outside, repo.path('linked'));
  repo.commit('Add a link', { 'twice.txt': 'same\nsame\n', 'latin.txt': Buffer.from('caf\xe9\n', 'latin1') });
  const { check, apply } = await startFixing(repo);

  for (const [edit, reason] of [
    [{ ...RATE, search: 'const rate\n' }, 'are not in src/tax.ts'],
    [{ ...RATE, path: 'src/gone.ts' }, 'There is no file'],
    [{ path: 'twice.txt', search: 'same\n', replace: 'x\n' }, 'in 2 places'],
    [{ path: 'latin.txt', search: 'café\n', replace: 'x\n' }, 'not UTF-8'],
    [{ path: 'README.md', search: '# Invoices\n', replace: '[masked secret]\n' }, 'masked secret'],
    [{ ...NEW_FILE, path: 'README.md' }, 'already exists'],
    [{ ...NEW_FILE, path: 'linked/a.md' }, 'plain folder'],
    [{ ...NEW_FILE, path: 'src' }, 'plain file'],
    [{ ...NEW_FILE, path: '../a.md' }, 'not a path'],
    [{ ...NEW_FILE, path: `${outside}/a.md` }, 'not a path'],
    [{ ...NEW_FILE, path: '.GIT/description' }, 'not a path'],
  ] as const) {
    expect(await check(edit)).toMatchObject({
      state: 'doesNotApply',
      reason: expect.stringContaining(reason),
      targets: [],
    });
    expect((await problemFrom(apply('workingTree', NEW_FILE, edit))).code).toBe('FIX_DOES_NOT_APPLY');
  }
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(readdirSync(outside)).toEqual([]);
});

test('a fix is marked as checked only if the result is known to parse', async () => {
  const repo = taxRepo();
  repo.commit('Add a broken file', { 'broken.ts': 'function a( {\nconst b = 1;\n' });
  const { check } = await startFixing(repo);

  expect((await check(RATE)).state).toBe('checked');
  expect((await check({ ...RATE, replace: '  const rate = (21;\n' })).state).toBe('breaksSyntax');
  expect((await check(RATE, NEW_FILE)).state).toBe('applies');
  expect(
    (await check({ path: 'broken.ts', search: 'const b = 1;\n', replace: 'const b = 2;\n' })).state,
  ).toBe('applies');
});

test('a fix that quotes a masked secret replaces it, or keeps it', async () => {
  const [first, second] = ['a1B2', 'c3D4'].map((start) => `ghp_${start}eF5gH6iJ7kL8mN9oP0qR1sT2uV3wX4yZ`);
  const file = `const token = '${first}';\nconnect('${second}', 30);\n`;
  const search = "const token = '[masked secret]';\nconnect('[masked secret]', 30);\n";
  const { repo, check, apply, undo } = await startFixing(repoWith({ base: {}, tip: { 'ci.ts': file } }));

  for (const [from, to, expected] of [
    ["'[masked secret]';", 'process.env.TOKEN;', file.replace(`'${first}'`, 'process.env.TOKEN')],
    ['30', '60', file.replace('30)', '60)')],
  ]) {
    const fix = await apply('workingTree', { path: 'ci.ts', search, replace: search.replace(from, to) });
    expect(repo.read('ci.ts')).toBe(expected);
    await undo(fix);
  }
  const eitherSecret = { path: 'ci.ts', search, replace: "connect('[masked secret]');\n" };
  expect(await check(eitherSecret)).toMatchObject({ state: 'doesNotApply' });
});

test('a fix is applied only for as long as it is really there', async () => {
  const { repo, check, apply } = await startFixing();
  const fix = await apply('workingTree', RATE, NEW_FILE);
  repo.git('stash', '--include-untracked');
  expect((await check(RATE, NEW_FILE)).applied).toBeNull();
  repo.git('stash', 'pop');
  expect((await check(RATE, NEW_FILE)).applied).toEqual(fix);
  repo.git('checkout', '--', RATE.path);
  expect((await check(RATE, NEW_FILE)).applied).toEqual({ ...fix, changedSince: true });
  repo.git('clean', '-dfq');
  await apply('workingTree', RATE, NEW_FILE);
  expect(repo.read(RATE.path)).toContain('rate = 21;');

  repo.git('branch', '-D', (await apply('branch', RATE)).location);
  rmSync((await apply('patch', RATE)).location);
  expect((await check(RATE)).applied).toBeNull();
});

test("a finding's fix can replace a masked secret, and its diff does not show the secret", async () => {
  const token = ['ghp', 'a1B2eF5gH6iJ7kL8mN9oP0qR1sT2uV3wX4yZ'].join('_');
  const repo = repoWith({ base: {}, tip: { 'ci.ts': `export const token = '${token}';\n` } });
  const replacement = 'export const token = process.env.TOKEN;';
  const { review } = await startReviewers(repo.root, {
    security: findings(claim('ci.ts', "export const token = '[masked secret]';", { replacement })),
  });
  const fix = (await review()).findings.find((finding) => finding.fix)?.fix;
  expect(fix?.diff).toContain(`-export const token = '[masked secret]';\n+${replacement}`);

  await (await startFixing(repo)).apply('workingTree', ...(fix?.edits ?? []));
  expect(repo.read('ci.ts')).toBe(`${replacement}\n`);
});
