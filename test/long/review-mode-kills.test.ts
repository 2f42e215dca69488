import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCli, spawnCli } from '../support/cli.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { script, shopRepo, useFilter } from '../support/odd-repos.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import type { TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { changesOn, fingerprintBesideSaved, odd, reviewer } from '../integration/review-mode/support.ts';

const ENTER = ['enter', '--branch', 'feat'];
const SWEEP = { timeout: 600_000 };

/** The CLI leads a process group of its own, which is all that `kill 0` in its children reaches. */
async function wasKilled(repo: TestRepo, args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = spawnCli(args, { cwd: repo.root, detached: true, env });
  const [exitCode, signal] = await once(child, 'exit');
  expect(signal ?? exitCode).toBeOneOf(['SIGKILL', 0]);
  return signal === 'SIGKILL';
}

/** A git that kills the group at one step. There is a step before every call, and after each that moves anything. */
function gitKillingAt(step: number) {
  const count = join(tempDir(), 'steps');
  return script(
    `step() { echo >>'${count}'; [ $(wc -l <'${count}') -lt ${step} ] || kill -KILL 0; }`,
    'step; git "$@"; code=$?',
    'case " $* " in *" checkout "* | *" update-ref "* | *" update-index "* | *" symbolic-ref -m "*) step; esac',
    'exit $code',
  );
}

/** The tip adds, changes and deletes files, and does not ignore the user's `keys.env`. */
function awkwardShop() {
  const repo = shopRepo({ base: { 'old.txt': 'old\n' }, tip: { 'old.txt': null } });
  repo.commit('Ignore keys', { '.gitignore': '*.env\n' });
  return repo.write({ 'keys.env': 'mine\n' });
}

describe.skipIf(ON_WINDOWS)('killing the process group', () => {
  test('at each step of entering leaves a clone that exit restores', SWEEP, async () => {
    const { repo, before, exit, status } = reviewer(awkwardShop());
    const states = new Set();
    for (let step = 1; await wasKilled(repo, ENTER, { ASSAY_GIT: gitKillingAt(step) }); step += 1) {
      states.add((await status()).state);
      await exit();
      expect(fingerprint(repo), `step ${step}`).toEqual(before);
    }
    expect(states).toEqual(new Set(['idle', 'interrupted']));
  });

  test('at each step of exiting keeps every edit, on one branch', SWEEP, async () => {
    const { repo, before, enter, exit, status } = reviewer(awkwardShop());
    const states = new Set();
    for (let step = 1, killed = true; killed; step += 1) {
      await enter();
      repo.write({ 'shop/tax.py': 'staged\n' }).git('add', 'shop/tax.py');
      repo.write({ 'shop/tax.py': 'edited\n', 'idea.txt': 'new\n' });
      killed = await wasKilled(repo, ['exit'], { ASSAY_GIT: gitKillingAt(step) });
      states.add((await status()).state);
      const { savedBranches } = await exit();

      expect(fingerprintBesideSaved(repo), `step ${step}`).toEqual(before);
      const saved = repo.git('for-each-ref', '--format=%(refname:short)', 'refs/heads/review-edits');
      expect(savedBranches).toEqual(killed ? [saved] : []);
      expect(changesOn(repo, saved)).toEqual(['A idea.txt', 'M shop/tax.py']);
      expect(repo.git('show', `${saved}^:shop/tax.py`, `${saved}:shop/tax.py`)).toBe('staged\nedited');
      repo.git('branch', '-D', saved);
    }
    expect(states).toEqual(new Set(['reviewing', 'interrupted', 'idle']));
  });
});

/** Git writes files in order, so the filter on `shop/cart.ts` runs with some written and some not. */
function shopWithTrap(action: string) {
  const repo = shopRepo({
    base: { '.gitignore': '*.out\n', 'old.txt': 'old\n' },
    tip: (repo) =>
      repo
        .write({ 'built.out': 'forced\n', 'a/new.txt': 'long\n'.repeat(4000), 'old.txt': null })
        .git('add', '-f', '.'),
  });
  const armed = join(tempDir(), 'armed');
  const smudge = script(`if [ -e '${armed}' ]; then rm '${armed}'; ${action}; fi`, 'cat');
  useFilter(repo, 'trap', { clean: 'cat', smudge });
  repo.write({ '.git/info/attributes': 'shop/cart.ts filter=trap\n', 'mine.out': 'ignored\n' });
  return { ...reviewer(repo), arm: () => writeFileSync(armed, '') };
}

async function exitOnceUnlocked(repo: TestRepo) {
  const stuck = fingerprint(repo);
  const refused = await runCli(['exit'], { cwd: repo.root });
  expect(refused).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(repo.path('.git/index.lock')),
  });
  expect(fingerprint(repo)).toEqual({ ...stuck, gitDir: expect.arrayContaining(['index.lock']) });
  rmSync(repo.path('.git/index.lock'));
  expect(await runCli(['exit'], { cwd: repo.root })).toMatchObject({ exitCode: 0 });
}

describe.skipIf(ON_WINDOWS)('a checkout that is cut short', () => {
  test('by a kill on the way in is undone once index.lock is removed', async () => {
    const { repo, before, arm, status } = shopWithTrap('kill -KILL 0');
    arm();
    expect(await wasKilled(repo, ENTER)).toBe(true);
    expect([existsSync(repo.path('built.out')), existsSync(repo.path('shop/tax.py'))]).toEqual([true, false]);
    expect(await status()).toMatchObject({ state: 'interrupted', owner: 'none' });
    await exitOnceUnlocked(repo);
    expect(fingerprint(repo)).toEqual(before);
    expect(existsSync(repo.path('a'))).toBe(false);
  });

  test('by a kill on the way out is finished once index.lock is removed', async () => {
    const { repo, before, arm, enter } = shopWithTrap('kill -KILL 0');
    await enter();
    arm();
    expect(await wasKilled(repo, ['exit'])).toBe(true);
    await exitOnceUnlocked(repo);
    expect(fingerprint(repo)).toEqual(before);
  });

  test.each(['in', 'out'])('on the way %s keeps edits made after the crash', async (way) => {
    const { repo, before, arm, enter, exit } = shopWithTrap('kill -KILL 0');
    if (way === 'out') await enter();
    arm();
    await wasKilled(repo, way === 'in' ? ENTER : ['exit']);
    rmSync(repo.path('.git/index.lock'));
    repo.write({ 'manual/tax.md': 'After the crash.\n', 'later.txt': 'Also.\n' });

    const { savedBranches } = await exit();
    const [saved] = savedBranches;
    expect(changesOn(repo, saved, `${saved}^`)).toEqual(['A later.txt', 'M manual/tax.md']);
    expect(repo.git('show', `${saved}:manual/tax.md`)).toBe('After the crash.');
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test.each([
    [8192, 0],
    [8190, 1],
  ])('tells a half-written file from a shortened one (%i bytes)', async (bytes, branches) => {
    const { repo, before, arm, exit } = shopWithTrap('kill -KILL 0');
    arm();
    await wasKilled(repo, ENTER);
    rmSync(repo.path('.git/index.lock'));
    truncateSync(repo.path('a/new.txt'), bytes);
    expect((await exit()).savedBranches).toHaveLength(branches);
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test('by a name that the disk cannot hold, or that leaves the work tree, is undone at once', async () => {
    const { repo, client } = reviewer();
    for (const name of ['x'.repeat(300), '..', '.git']) {
      const input = `${repo.git('ls-tree', 'feat')}\n100644 blob ${repo.git('rev-parse', 'feat:NOTES.md')}\t${name}\n`;
      const tree = execFileSync('git', ['mktree'], { cwd: repo.root, input, encoding: 'utf8' }).trim();
      const branch = repo.git('commit-tree', '-p', 'feat', '-m', 'Add a name', tree);
      const before = fingerprint(repo);
      await expect(client.reviewMode.enter({ repo: repo.root, range: { branch } })).rejects.toThrow(
        /too long|invalid path/,
      );
      expect(fingerprint(repo)).toEqual(before);
    }
  });

  test('by a partial clone that cannot reach its remote changes nothing', async () => {
    const { repo, before, enter } = reviewer(odd('partial'));
    repo.git('remote', 'set-url', 'origin', join(tempDir(), 'gone'));
    await expect(enter()).rejects.toMatchObject({ code: 'GIT_FAILED' });
    expect(fingerprint(repo)).toEqual(before);
  });

  test('by Ctrl-C is undone at once', async () => {
    const { repo, before, arm } = shopWithTrap('kill -INT 0');
    arm();
    expect(await runCli(ENTER, { cwd: repo.root, detached: true })).toMatchObject({ exitCode: 2 });
    expect(fingerprint(repo)).toEqual(before);
  });

  test('by a failing filter is undone at once, and the filter is named', async () => {
    const { repo, before, arm, enter } = shopWithTrap('exit 1');
    arm();
    await expect(enter()).rejects.toThrow(/smudge filter trap failed/);
    expect(fingerprint(repo)).toEqual(before);
  });

  test('by a filter that keeps failing is undone once the filter works', async () => {
    const { repo, before, enter, exit, status } = shopWithTrap(':');
    useFilter(repo, 'trap', { clean: 'cat', smudge: 'false' });
    await expect(enter()).rejects.toMatchObject({ code: 'REVIEW_INTERRUPTED' });
    expect(await status()).toMatchObject({ state: 'interrupted' });
    useFilter(repo, 'trap', { clean: 'cat', smudge: 'cat' });
    await exit();
    expect(fingerprint(repo)).toEqual(before);
  });
});
