import { chmodSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { amend, moveTrunk, startReviewer, text } from '../../support/viewed.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const THREE = { 10: 'one', 30: 'two', 50: 'three' };
const threeHunks = () => repoWith({ base: { 'a.txt': text('a') }, tip: { 'a.txt': text('a', THREE) } });

test('marks outlive the process, and belong to one branch', async () => {
  const [repo, home] = [threeHunks(), { ASSAY_HOME: tempDir('home') }];
  const first = startReviewer(home);
  await first.mark(await first.openChange(repo), [{ path: 'a.txt', hunks: [0, 2] }]);
  await first.app.close();

  const { openChange, marksIn, mark } = startReviewer(home);
  const change = await openChange(repo);
  expect(await marksIn(change)).toEqual({ 'a.txt': 'x-x unviewed' });
  await mark(change, ['a.txt']);
  await mark(change, [{ path: 'a.txt', hunks: [0] }], false);
  expect(await marksIn(change)).toEqual({ 'a.txt': '-xx unviewed' });
  // A branch cut from this one would be stacked on it, and would share its marks.
  const edited = repo.read('a.txt');
  repo.git('checkout', '--quiet', '-b', 'other', 'main');
  repo.commit('Make the same edits', { 'a.txt': edited });
  expect(await marksIn(await openChange(repo, { branch: 'other' }))).toEqual({ 'a.txt': '--- unviewed' });
});

test.each([
  ['a new hunk', { ...THREE, 20: 'new' }, 'x-xx changed'],
  ['a new line inside a hunk', { ...THREE, 32: 'new' }, 'x-x changed'],
  ['new indentation', { ...THREE, 30: ' two' }, 'x-x changed'],
  ['a new line ending', { ...THREE, 30: 'two\r' }, 'x-x changed'],
  ['lines added above', { ...THREE, 10: 'one\nand\nmore' }, '-xx changed'],
  ['a dropped hunk', { 10: 'one', 50: 'three' }, 'xx viewed'],
])('after %s, only what changed is unviewed', async (_, edits, expected) => {
  const repo = threeHunks();
  const { openChange, marksIn, mark } = startReviewer();
  await mark(await openChange(repo), ['a.txt']);
  repo.commit('Go on', { 'a.txt': text('a', edits) });
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': expected });
});

test('a hunk that loses one of its edits is unviewed', async () => {
  const lock = { 10: 'lock()\na 10' };
  const repo = repoWith({
    base: { 'a.txt': text('a') },
    tip: { 'a.txt': text('a', { ...lock, 12: 'a 12\nunlock()' }) },
  });
  const { openChange, marksIn, mark } = startReviewer();
  await mark(await openChange(repo), ['a.txt']);
  amend(repo, { 'a.txt': text('a', lock) });
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': '- changed' });
});

test('identical hunks are told apart, as others come and go and the trunk moves them', async () => {
  const block = (edited: boolean) => `${'same\n'.repeat(5)}${edited ? 'new' : 'old'}\n${'tail\n'.repeat(5)}`;
  const file = (...edited: number[]) =>
    [0, 1, 2, 3].map((at) => `part ${at}\n${block(edited.includes(at))}`).join('');
  const repo = repoWith({ base: { 'a.txt': file() }, tip: { 'a.txt': file(1, 2) } });
  const { openChange, marksIn, mark } = startReviewer();
  await mark(await openChange(repo), [{ path: 'a.txt', hunks: [0] }]);

  amend(repo, { 'a.txt': file(0, 1, 2) });
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': '-x- unviewed' });
  // Exactly one part's length, so that the first twin lands on the marked one's old lines.
  moveTrunk(repo, { 'a.txt': 'header\n'.repeat(12) + file() });
  repo.git('rebase', '--quiet', 'main');
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': '-x- unviewed' });
  amend(repo, { 'a.txt': 'header\n'.repeat(12) + file(0, 2) });
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': '-- unviewed' });
});

test('whatever the trunk and the author do, just the edits that were marked are viewed', async () => {
  const places = [5, 15, 25, 35, 45, 55];
  const some = fc.subarray(places, { minLength: 1 });
  const { openChange, mark, client } = startReviewer();
  const file = (edited: number[], grown: number[] = [], lines = 0) =>
    text('a', {
      ...Object.fromEntries(edited.map((line) => [line, `a ${line}\nreturn`])),
      ...Object.fromEntries(grown.map((line) => [line - 2, `${'trunk\n'.repeat(lines)}rewritten ${line}`])),
    });
  const property = fc.asyncProperty(
    some,
    some,
    some,
    fc.constantFrom(0, 10, 120),
    async (read, later, grown, lines) => {
      const repo = repoWith({ base: { 'a.txt': file([]) }, tip: { 'a.txt': file(read) } });
      await mark(await openChange(repo), ['a.txt']);
      moveTrunk(repo, { 'a.txt': file([], grown, lines) });
      repo.git('reset', '--quiet', '--hard', 'main');
      repo.commit('Start again', { 'a.txt': file(later, grown, lines) });
      const { files } = await client.progress.get({ changeId: (await openChange(repo)).id });
      expect(files[0]?.hunks.map(({ viewed }) => viewed)).toEqual(later.map((line) => read.includes(line)));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 10 });
});

test('hunks follow a rename by the author or the trunk, and only the author’s new name is left to view', async () => {
  const repo = repoWith({
    base: { 'a.txt': text('a'), 'b.txt': text('b') },
    tip: { 'a.txt': text('a', THREE), 'b.txt': text('b', THREE), 'new.txt': text('new') },
  });
  const { openChange, marksIn, mark } = startReviewer();
  await mark(await openChange(repo), ['a.txt', 'b.txt', 'new.txt']);
  repo.git('mv', 'a.txt', 'a2.txt');
  repo.git('mv', 'new.txt', 'new2.txt');
  repo.commit('Rename, and copy', { 'new3.txt': text('new', { 1: 'copy' }) });
  moveTrunk(repo, { 'b.txt': null, 'lib/b.txt': text('b', { 1: 'moved\nhere' }) });
  repo.git('rebase', '--quiet', 'main');
  expect(await marksIn(await openChange(repo))).toEqual({
    'a2.txt': 'xxx changed',
    'lib/b.txt': 'xxx viewed',
    'new2.txt': 'x changed',
    'new3.txt': '- unviewed',
  });
});

test('binary, renamed, mode-only, empty and deleted files are marked, and unviewed when they change again', async () => {
  const repo = repoWith({
    base: { 'logo.png': Buffer.of(0, 1), 'old.txt': text('old'), 'run.sh': 'run\n', 'gone.txt': 'gone\n' },
    tip: {
      'logo.png': Buffer.of(0, 2),
      'old.txt': null,
      'moved.txt': text('old'),
      'gone.txt': null,
      empty: '',
    },
  });
  const makeProgram = (path: string) => {
    chmodSync(repo.path(path), 0o755);
    // Windows has no run bit, so git must be told.
    repo.git('update-index', '--chmod=+x', path);
  };
  makeProgram('run.sh');
  repo.commit('Make it a program');
  const { openChange, marksIn, mark } = startReviewer();
  const change = await openChange(repo);
  const paths = change.files.map(({ path }) => path);
  expect(Object.values(await marksIn(change)).filter((state) => state.endsWith('unviewed'))).toHaveLength(5);
  await mark(change, paths);
  makeProgram('empty');
  repo.commit('Go on', { 'logo.png': Buffer.of(0, 3) });
  expect(await marksIn(await openChange(repo))).toEqual({
    empty: 'changed',
    'gone.txt': 'x viewed',
    'logo.png': 'changed',
    'moved.txt': 'viewed',
    'run.sh': 'viewed',
  });
});

test('marks on uncommitted work hold once it is committed', async () => {
  const repo = threeHunks().write({ 'b.txt': text('b') });
  const { openChange, marksIn, mark } = startReviewer();
  await mark(await openChange(repo, { uncommitted: true }), ['b.txt']);
  repo.commit('Add b');
  expect(await marksIn(await openChange(repo))).toEqual({ 'a.txt': '--- unviewed', 'b.txt': 'x viewed' });
});

test('a request that names an unknown file or hunk marks nothing', async () => {
  const { openChange, marksIn, mark } = startReviewer();
  const change = await openChange(threeHunks());
  expect(await problemFrom(mark(change, ['a.txt', 'no.txt']))).toMatchObject({ code: 'FILE_NOT_FOUND' });
  expect(await problemFrom(mark(change, [{ path: 'a.txt', hunks: [0, 3] }]))).toMatchObject({
    code: 'HUNK_NOT_FOUND',
  });
  expect(await marksIn(change)).toEqual({ 'a.txt': '--- unviewed' });
});
