import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import { shopRepo } from '../../support/odd-repos.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { changesOn, FEAT, fingerprintBesideSaved, inReview, odd, reviewer } from './support.ts';

describe('edits', () => {
  test.skipIf(ON_WINDOWS)('of every kind go on a branch on top of the tip', async () => {
    const { repo, before, exit } = await inReview();
    repo.write({ 'shop/tax.py': 'edited\n', 'new/file.txt': 'new\n', 'NOTES.md': null, manual: null });
    symlinkSync('shop', repo.path('manual'));
    chmodSync(repo.path('shop/cart.ts'), 0o755);

    const { returnedTo, savedBranches } = await exit();
    expect({ returnedTo, savedBranches }).toEqual({
      returnedTo: 'main',
      savedBranches: [expect.stringMatching(/^review-edits\/feat-\w{8}$/)],
    });
    expect(repo.git('rev-parse', `${savedBranches[0]}^`)).toBe(repo.git('rev-parse', 'feat'));
    expect(changesOn(repo, savedBranches[0])).toEqual([
      ...['D NOTES.md', 'A manual', 'D manual/tax.md', 'A new/file.txt', 'M shop/cart.ts', 'M shop/tax.py'],
    ]);
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test.each([
    ...[
      'a sparse index',
      'sparse',
      'a split index',
      'partial',
      'SHA-256',
      'CRLF on disk',
      'a moved submodule',
    ],
    ...[
      'hooks that the branch supplies',
      'on a branch with no commits',
      'an edit that git is told to overlook',
    ],
    ...['detached at the base', 'ignored files that the tip does not ignore', 'a linked work tree'],
  ])('are all that is saved with %s', async (name) => {
    const { repo, before, exit } = await inReview(odd(name));
    repo.write({ 'shop/tax.py': 'edited\r\n', 'elsewhere/new.txt': 'new\r\n' });
    const [saved] = (await exit()).savedBranches;
    expect(changesOn(repo, saved, `${saved}^`)).toEqual(['A elsewhere/new.txt', 'M shop/tax.py']);
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test('that were staged and then undone on disk are kept', async () => {
    const { repo, exit } = await inReview();
    const reviewed = repo.read('shop/tax.py');
    repo.write({ 'shop/tax.py': 'only staged\n' }).git('add', '.');
    repo.write({ 'shop/tax.py': reviewed });
    expect(repo.git('show', `${(await exit()).savedBranches[0]}:shop/tax.py`)).toBe('only staged');
  });

  test('that put one file back as the base has it are kept', async () => {
    const { repo, exit } = await inReview();
    repo.git('checkout', 'HEAD', '--', 'shop/cart.ts');
    expect(changesOn(repo, (await exit()).savedBranches[0])).toEqual(['M shop/cart.ts']);
  });

  test.each([
    ['in an editor', []],
    ['and staged', ['add', '--all']],
    ['with git', ['checkout', 'HEAD', '--', '.']],
  ])('that take back the whole change, %s, are kept', async (_how, command) => {
    const repo = repoWith({ base: { 'tax.py': 'rate = 20\n' }, tip: { 'tax.py': 'rate = 2\n' } });
    const { exit } = await inReview(repo);
    repo.write({ 'tax.py': 'rate = 20\n' });
    if (command.length > 0) repo.git(...command);
    expect(repo.git('show', `${(await exit()).savedBranches[0]}:tax.py`)).toBe('rate = 20');
  });

  test('find a name when a branch is called review-edits', async () => {
    const { repo, exit } = await inReview();
    repo.write({ 'new.txt': 'new\n' }).git('branch', 'review-edits');
    expect(changesOn(repo, (await exit()).savedBranches[0])).toEqual(['A new.txt']);
  });

  test('are not invented for a file committed against its attributes', async () => {
    const repo = shopRepo({ tip: { 'dos.txt': 'one\r\n' } });
    const { before, exit } = await inReview(repo.write({ '.git/info/attributes': '*.txt text\n' }));
    repo.write({ 'dos.txt': 'one\r\n' });
    await exit();
    expect(fingerprint(repo)).toEqual(before);
  });
});

describe('ignored files', () => {
  test('stay on disk even after `git add --all`', async () => {
    const { repo, before, exit } = await inReview(odd('ignored files that the tip does not ignore'));
    repo.git('add', '--all');
    expect((await exit()).savedBranches).toEqual([]);
    expect(fingerprint(repo)).toEqual(before);
  });

  test.each([false, true])(
    'made during the review are not saved with the edits (staged: %s)',
    async (staged) => {
      const repo = repoWith({
        base: { '.gitignore': '.env\n:*\n', 'web/.gitignore': 'cache/\n' },
        tip: { '.gitignore': '', 'web/.gitignore': null },
      });
      repo.git('checkout', '--quiet', 'main');
      const { exit } = await inReview(repo);
      repo.write({ '.env': 'KEY=mine\n', 'web/cache/page': 'cached\n', 'notes.txt': 'an edit\n' });
      if (!ON_WINDOWS) repo.write({ ':odd': 'ignored\n' });
      if (staged) repo.git('add', '--all');
      const [saved] = (await exit()).savedBranches;
      expect(repo.git('log', '--format=', '--name-only', `feat..${saved}`)).toBe('notes.txt');
      expect([repo.read('.env'), repo.read('web/cache/page')]).toEqual(['KEY=mine\n', 'cached\n']);
      expect(repo.git('status', '--porcelain')).toBe('');
    },
  );

  test('are no part of the uncommitted changes while the review hides their rules', async () => {
    const { repo, client } = await inReview(odd('ignored files that the tip does not ignore'));
    repo.write({ 'new.env': 'mine\n', 'notes.txt': 'an edit\n' }).git('add', 'keys.env');
    const range = { uncommitted: true, base: { kind: 'since', commit: 'feat' } } as const;
    const { files } = await client.change.preview({ repo: repo.root, range });
    expect(files.map(({ path }) => path)).toEqual(['notes.txt']);
  });

  test('that the way back would overwrite stop the exit, with nothing changed', async () => {
    const repo = shopRepo({
      base: { 'keys.env': 'shared\n' },
      tip: { 'keys.env': null, '.gitignore': '*.env\n' },
    });
    const { before, exit, status } = await inReview(repo);
    const during = fingerprint(repo.write({ 'keys.env': 'mine\n' }));
    expect(await problemFrom(exit())).toMatchObject({ code: 'FILES_IN_THE_WAY', paths: ['keys.env'] });
    expect(fingerprint(repo)).toEqual(during);
    expect(await status()).toMatchObject({ state: 'reviewing' });

    repo.write({ 'keys.env': null });
    await exit();
    expect(fingerprint(repo)).toEqual(before);
  });

  test('inside a folder that the tip turns into a file stop the entry', async () => {
    const { repo, enter } = reviewer(odd('files and folders that swap'));
    repo.write({ '.git/info/exclude': '*.log\n', 'c/deep/run.log': 'mine\n' });
    expect(await problemFrom(enter())).toMatchObject({ code: 'FILES_IN_THE_WAY', paths: ['c/deep/run.log'] });
  });
});

describe('git commands run during a review', () => {
  test('a commit is kept on a branch, with later edits on top', async () => {
    const { repo, before, exit } = await inReview();
    const commit = repo.commit('Fix it', { 'fix.txt': 'fixed\n' });
    repo.write({ 'more.txt': 'more\n' });
    const { savedBranches } = await exit();
    expect(savedBranches.map((saved) => repo.git('rev-parse', `${saved}^`))).toEqual([commit]);
    expect(changesOn(repo, savedBranches[0])).toEqual(['A fix.txt', 'A more.txt']);
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test.each([false, true])('a commit is kept on a branch (walked away from: %s)', async (walkedAway) => {
    const { repo, before, exit } = await inReview();
    const commit = repo.commit('Fix it', { 'fix.txt': 'fixed\n' });
    if (walkedAway) repo.git('checkout', '--quiet', 'main');
    expect((await exit()).savedBranches.map((saved) => repo.git('rev-parse', saved))).toEqual([commit]);
    expect(fingerprintBesideSaved(repo)).toEqual(before);
  });

  test('a stash stays a stash', async () => {
    const { repo, before, exit } = await inReview();
    repo.write({ 'NOTES.md': 'stashed\n' }).git('stash');
    expect(await exit()).toEqual({ returnedTo: 'main', savedBranches: [] });
    expect(repo.git('show', 'stash:NOTES.md')).toBe('stashed');
    repo.git('stash', 'drop');
    expect(fingerprint(repo)).toEqual(before);
  });

  test.each([
    ['reset'],
    ['reset', '--hard'],
    ['checkout', 'main'],
    ['checkout', 'feat'],
    ['switch', '-d', 'feat'],
  ])('git %s %s saves nothing, and the change does not follow the user home', async (...command) => {
    const forced = shopRepo({
      base: { '.gitignore': '*.out\n' },
      tip: (repo) => repo.write({ 'built.out': 'forced\n' }).git('add', '-f', '.'),
    });
    const { repo, before, exit } = await inReview(forced);
    repo.git(...command);
    expect(await exit()).toEqual({ returnedTo: 'main', savedBranches: [] });
    expect(fingerprint(repo)).toEqual(before);
  });

  test('a branch made during the review keeps its commit', async () => {
    const { repo, exit, status } = await inReview();
    repo.git('switch', '--quiet', '--create', 'mine');
    const commit = repo.commit('Take it over');
    expect(await status()).toMatchObject({ state: 'interrupted' });
    expect(await exit()).toEqual({ returnedTo: 'main', savedBranches: [] });
    expect(repo.git('rev-parse', 'mine')).toBe(commit);
  });

  test.each(['main', 'feat'])(
    'work begun after going back to %s by hand stays where it is',
    async (branch) => {
      const { repo, exit } = await inReview();
      repo.git('checkout', '--quiet', '--force', branch);
      const { files, index } = fingerprint(
        repo.write({ 'shop/cart.ts': 'my own work\n', 'todo.txt': 'more\n' }),
      );
      expect(await exit()).toEqual({ returnedTo: branch, savedBranches: [] });
      expect(fingerprint(repo)).toMatchObject({ files, index, gitDir: [] });
    },
  );

  test('closing the app does not take the user off a branch that they switched to', async () => {
    const { repo, app, openChange } = reviewer();
    await openChange(repo, FEAT, 'reviewMode');
    repo.git('checkout', '--quiet', 'feat');
    await app.close();
    expect(fingerprint(repo)).toMatchObject({ head: { branch: 'feat' }, gitDir: [] });
  });

  test('gc drops neither a deleted branch under review nor a detached starting point', async () => {
    const { repo, before, exit } = await inReview(odd('detached at a commit that no branch holds'));
    const tip = repo.git('rev-parse', 'feat');
    repo.git('branch', '-D', 'feat');
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '--quiet', '--prune=now');
    repo.git('branch', 'feat', tip);
    await exit();
    expect(fingerprint(repo)).toEqual(before);
  });

  test('the original branch is followed if it moved', async () => {
    const { repo, exit } = await inReview();
    repo.git('branch', '--force', 'main', 'feat');
    await exit();
    expect(repo.git('status', '--short', '--branch')).toBe('## main');
    expect(repo.git('rev-parse', 'HEAD')).toBe(repo.git('rev-parse', 'feat'));
  });

  test.each([
    ['deleted', () => ['branch', '-D', 'main']],
    ['taken by another work tree', () => ['worktree', 'add', '--quiet', tempDir(), 'main']],
  ])('an original branch that was %s is returned to by its commit', async (_how, command) => {
    const { repo, before, exit } = await inReview();
    repo.git(...command());
    expect(await exit()).toMatchObject({ returnedTo: before.head.commit?.slice(0, 7) });
    expect(fingerprint(repo)).toMatchObject({ head: { ...before.head, branch: null }, files: before.files });
  });

  test('a paused operation or a conflict stops the exit, with nothing changed', async () => {
    const { repo, exit } = await inReview();
    repo.git('bisect', 'start');
    expect(await problemFrom(exit())).toMatchObject({ code: 'OPERATION_IN_PROGRESS' });
    repo.git('bisect', 'reset');

    repo.git('stash');
    repo.commit('Clash', { 'shop/cart.ts': 'mine\n' });
    expect(() => repo.git('stash', 'pop')).toThrow();
    const during = fingerprint(repo);
    expect(await problemFrom(exit())).toMatchObject({
      code: 'UNRESOLVED_CONFLICTS',
      paths: ['shop/cart.ts'],
    });
    expect(fingerprint(repo)).toEqual(during);
  });

  test('`git checkout -` means the same after a review', async () => {
    const { repo, exit } = await inReview();
    await exit();
    expect(repo.git('rev-parse', '--abbrev-ref', '@{-1}')).toBe('feat');
  });
});
