import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import { amend, moveTrunk, startReviewer, text } from '../../support/viewed.ts';
import { repoWith } from '../../support/repo.ts';

const SINCE = { kind: 'sinceLastReview' } as const;
const commits = (first: string, last = first) => ({ kind: 'commits', first, last }) as const;

async function reviewed() {
  const repo = repoWith({
    base: { 'a.txt': text('a'), 'trunk.txt': text('trunk') },
    tip: { 'a.txt': text('a', { 30: 'first' }), 'new.txt': text('new') },
  });
  const reviewer = startReviewer();
  const change = await reviewer.openChange(repo);
  await reviewer.mark(change, ['a.txt', 'new.txt']);
  return { repo, change, ...reviewer };
}

test.each([
  ['rebase', '--quiet', 'main'],
  ['merge', '--quiet', '--no-edit', 'main'],
])(
  'since the last review shows the author’s changes alone after a %s, and writes nothing',
  async (...update) => {
    const { repo, openChange, openPart, linesIn, mark, marksIn } = await reviewed();
    moveTrunk(repo, { 'a.txt': text('a', { 2: 'theirs' }), 'trunk.txt': 'rewritten\n' });
    repo.git(...update);
    repo.commit('Answer the review', {
      'a.txt': text('a', { 2: 'theirs', 30: 'second' }),
      'new.txt': text('new', { 5: 'fixed' }),
    });
    const state = () => [fingerprint(repo), repo.git('count-objects', '-v')];
    const before = state();

    const whole = await openChange(repo);
    const part = await openPart(whole, SINCE);
    expect(part).toMatchObject({ withoutTrunk: true, conflicts: [] });
    expect(await linesIn(part.change)).toEqual({
      'a.txt': ['-first', '+second'],
      'new.txt': ['-new 5', '+fixed'],
    });
    expect(state()).toEqual(before);

    // Nobody has to read the sixty lines of the new file again.
    await mark(part.change, ['new.txt']);
    expect(await marksIn(whole)).toEqual({ 'a.txt': '- changed', 'new.txt': 'x viewed' });
    await mark(part.change, ['new.txt'], false);
    expect((await marksIn(whole))['new.txt']).toBe('- unviewed');
  },
);

test('a file whose replay conflicts is named and shown in full, and no merge driver runs', async () => {
  const { repo, openChange, openPart, linesIn } = await reviewed();
  moveTrunk(repo, { 'a.txt': text('a', { 30: 'theirs' }) });
  repo.git('reset', '--quiet', '--hard', 'main');
  repo.commit('Redo it', {
    'a.txt': text('a', { 30: 'both' }),
    'new.txt': text('new'),
    '.gitattributes': '* merge=own\n',
  });
  repo.git('config', 'merge.own.driver', `touch '${repo.path('ran')}'`);

  const part = await openPart(await openChange(repo), SINCE);
  expect(part.conflicts).toEqual(['a.txt']);
  expect(await linesIn(part.change)).toEqual({
    '.gitattributes': ['+* merge=own'],
    'a.txt': ['-theirs', '+both'],
  });
  expect(existsSync(repo.path('ran'))).toBe(false);
});

test('it says when there was no last review, or its tip is gone, and the marks still hold', async () => {
  const { repo, change, openChange, openPart, marksIn } = await reviewed();
  expect(await problemFrom(openPart(change, SINCE))).toMatchObject({ code: 'NO_LAST_REVIEW' });
  amend(repo, { 'a.txt': text('a', { 30: 'second' }) });
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '--quiet', '--prune=now');
  const whole = await openChange(repo);
  expect(await problemFrom(openPart(whole, SINCE))).toMatchObject({ code: 'LAST_REVIEW_GONE' });
  expect(await marksIn(whole)).toEqual({ 'a.txt': '- changed', 'new.txt': 'x viewed' });
});

test('a tip that was only opened is not taken for the last review', async () => {
  const { repo, change, client, openChange } = await reviewed();
  const lastReview = async () =>
    (await client.progress.get({ changeId: (await openChange(repo)).id })).lastReview;
  for (const name of ['b.txt', 'c.txt']) {
    repo.commit('Go on', { [name]: 'more\n' });
    expect(await lastReview()).toMatchObject({ head: change.range.head });
  }
});

test('commits open one by one or as a range, without what a merge brought from the trunk', async () => {
  const { repo, change, openChange, openPart, linesIn } = await reviewed();
  const first = change.range.head;
  moveTrunk(repo, { 'trunk.txt': 'rewritten\n' });
  repo.git('merge', '--quiet', '--no-commit', 'main');
  const merge = repo.commit('Merge, and slip something in', { 'slipped.txt': 'in\n' });
  const last = repo.commit('Go on', { 'a.txt': text('a', { 30: 'second' }) });
  const whole = await openChange(repo);
  const linesOf = async (...ends: [string, string?]) =>
    linesIn((await openPart(whole, commits(...ends))).change);

  expect(await linesOf(last)).toEqual({ 'a.txt': ['-first', '+second'] });
  expect(await linesOf(merge)).toEqual({ 'slipped.txt': ['+in'] });
  expect(await linesOf(merge, last)).toEqual({ 'a.txt': ['-first', '+second'], 'slipped.txt': ['+in'] });
  expect(await linesOf(first, last)).toEqual(await linesIn(whole));
  expect(await problemFrom(linesOf(last, first))).toMatchObject({ code: 'NOT_A_RANGE' });
  expect(await problemFrom(linesOf('--all'))).toMatchObject({ code: 'COMMIT_NOT_ON_BRANCH' });
});

test('viewing every commit views the whole, and skipping one does not', async () => {
  const repo = repoWith({ base: { 'a.txt': text('a') }, tip: { 'a.txt': text('a', { 30: 'first' }) } });
  const first = repo.git('rev-parse', 'HEAD');
  const second = repo.commit('Go on', { 'a.txt': text('a', { 30: 'second', 50: 'apart' }) });
  const { client, openChange, openPart, mark, marksIn } = startReviewer();
  const whole = await openChange(repo);
  const [one, two] = [await openPart(whole, commits(first)), await openPart(whole, commits(second))];

  await mark(two.change, ['a.txt']);
  expect(await marksIn(whole)).toEqual({ 'a.txt': '-x unviewed' });
  await mark(one.change, ['a.txt']);
  await mark(two.change, ['a.txt']);
  expect(await marksIn(whole)).toEqual({ 'a.txt': 'xx viewed' });

  expect(await client.change.current({ repo: repo.root })).toEqual(whole);
  await client.reviewMode.close({ changeId: whole.id });
  expect(await problemFrom(marksIn(one.change))).toMatchObject({ code: 'CHANGE_CLOSED' });
});
