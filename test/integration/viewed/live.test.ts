import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Range } from '#contract/range.ts';
import { watchFailure } from '../../../src-main/engine/git/watch/failures.ts';
import { problemFrom } from '../../support/app.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { amend, moveTrunk, startReviewer, text } from '../../support/viewed.ts';

const ONLY_UNCOMMITTED: Range = { uncommitted: true, base: { kind: 'since', commit: 'HEAD' } };
const SINCE = { kind: 'sinceLastReview' } as const;

function project() {
  return repoWith({
    base: { 'a.txt': text('a'), '.gitignore': 'build/\n*.log\n', 'build.txt': '\n' },
    tip: { 'b.txt': text('b') },
  });
}

describe('the watcher', () => {
  async function watch(repo: TestRepo) {
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const events = await startReviewer().client.repo.watch({ repo: repo.root }, { signal: stop.signal });
    await events.next();
    return async () => (await events.next()).value;
  }

  test('reports an edit and a new branch, and nothing that git ignores', async () => {
    const repo = project().write({ 'build/out.js': '1\n', 'logs/old.log': '1\n' });
    const next = await watch(repo);
    repo.write({ 'build/out.js': '2\n', 'debug.log': '1\n', 'logs/old.log': '2\n' }).git('branch', 'other');
    expect(await next()).toEqual({ changed: 'refs', head: repo.git('rev-parse', 'HEAD') });
    repo.write({ 'logs/:notes.txt': 'not ignored\n' });
    expect(await next()).toMatchObject({ changed: 'files' });
  });

  test('sees into folders that were made together, and into one that is no longer ignored', async () => {
    const repo = project().write({ 'build/out.js': '1\n' });
    const next = await watch(repo);
    mkdirSync(repo.path('one/two/three'), { recursive: true });
    await next();
    repo.write({ 'one/two/three/deep.txt': '\n' });
    expect(await next()).toMatchObject({ changed: 'files' });
    repo.write({ '.gitignore': '' });
    await next();
    repo.write({ 'build/out.js': '2\n' });
    expect(await next()).toMatchObject({ changed: 'files' });
  });

  test('follows a commit in a linked worktree', async () => {
    const repo = project();
    const linked = new TestRepo(join(tempDir('linked'), 'tree'));
    repo.git('worktree', 'add', '--quiet', '-b', 'other', linked.root);
    const next = await watch(linked);
    const head = linked.commit('Nothing');
    expect(await next()).toEqual({ changed: 'refs', head });
  });

  test('says that the repository has moved', async () => {
    const repo = project();
    const next = await watch(repo);
    renameSync(repo.root, join(tempDir('elsewhere'), 'moved'));
    expect(await problemFrom(next())).toMatchObject({ code: 'REPOSITORY_MOVED' });
  });

  test("names the setting behind the system's limit", () => {
    const failure = watchFailure(new Error("inotify_add_watch on '/r/src' failed: No space left on device"));
    expect(failure).toMatchObject({ code: 'WATCH_LIMIT', hint: expect.stringContaining('max_user_watches') });
  });
});

describe('news from the disk', () => {
  test('names the files that changed since they were read, until they are loaded', async () => {
    const repo = project().write({ 'a.txt': text('a', { 5: 'five' }), 'new.txt': 'new\n' });
    const { client, openChange, mark, marksIn } = startReviewer();
    const opened = await openChange(repo, ONLY_UNCOMMITTED);
    const at = { changeId: opened.id };
    await mark(opened, ['a.txt', 'new.txt']);
    repo.write({ 'debug.log': '\n' }).git('add', 'new.txt');
    expect(await client.progress.diskNews(at)).toBeNull();

    repo.write({ 'a.txt': text('a', { 5: 'five', 50: 'fifty' }) });
    expect(await client.progress.diskNews(at)).toEqual({ paths: ['a.txt'], checkedOut: null });
    const { change } = await client.progress.update(at);
    expect(await marksIn(change)).toEqual({ 'a.txt': 'x- changed', 'new.txt': 'x viewed' });
    expect(await client.progress.diskNews({ changeId: change.id })).toBeNull();
  });

  test('work that is committed meanwhile stays in the change, and a checkout is named', async () => {
    const repo = project().write({ 'first.txt': '1\n' });
    const { client, openChange } = startReviewer();
    const { id } = await openChange(repo, ONLY_UNCOMMITTED);
    repo.commit('First');
    repo.write({ 'second.txt': '2\n' });
    const { change } = await client.progress.update({ changeId: id });
    expect(change.files.map(({ path }) => path)).toEqual(['first.txt', 'second.txt']);

    repo.git('checkout', '--quiet', 'main');
    expect(await client.progress.diskNews({ changeId: change.id })).toMatchObject({ checkedOut: 'main' });
    const { change: onMain } = await client.progress.update({ changeId: change.id });
    expect(onMain).toMatchObject({ range: { branch: 'main' }, files: [{ path: 'second.txt' }] });
  });

  test('edits on top of the commits under review can be included, only while those are checked out', async () => {
    const repo = project();
    const { client, openChange } = startReviewer();
    const at = { changeId: (await openChange(repo)).id };
    repo.git('checkout', '--quiet', 'main');
    repo.write({ 'new.txt': '\n' });
    expect(await client.progress.diskNews(at)).toBeNull();
    repo.git('checkout', '--quiet', 'feat');
    expect(await client.progress.diskNews(at)).toMatchObject({ paths: ['new.txt'] });
    const { change } = await client.progress.update({ ...at, withUncommitted: true });
    expect(change.files.map(({ path }) => path)).toEqual(['b.txt', 'new.txt']);
  });
});

describe('since my last review, on uncommitted work', () => {
  test('shows only the new lines, after a restart and a pruning of all that was staged or amended', async () => {
    const env = { ASSAY_HOME: tempDir('home') };
    const repo = project().write({ 'a.txt': text('a', { 5: 'five' }), 'new.txt': 'one\n' });
    repo.git('add', 'a.txt');
    const objects = repo.git('count-objects', '-v');
    const first = startReviewer(env);
    await first.mark(await first.openChange(repo, { uncommitted: true }), ['a.txt', 'b.txt', 'new.txt']);
    await first.app.close();
    expect(repo.git('count-objects', '-v')).toBe(objects);

    amend(repo, { 'a.txt': text('a', { 5: 'FIVE' }), 'b.txt': text('b', { 1: 'first' }) });
    repo.git('reflog', 'expire', '--expire=now', '--all');
    repo.git('gc', '--quiet', '--prune=now');
    repo.write({ 'new.txt': 'one\ntwo\n' });
    const { client, openChange, openPart, linesIn, mark, marksIn } = startReviewer(env);
    const whole = await openChange(repo, { uncommitted: true });
    expect((await client.progress.get({ changeId: whole.id })).lastReview).toMatchObject({
      uncommitted: true,
    });
    const { change } = await openPart(whole, SINCE);
    expect(await linesIn(change)).toEqual({
      'a.txt': ['-five', '+FIVE'],
      'b.txt': ['-b 1', '+first'],
      'new.txt': ['+two'],
    });
    expect(change.range).toMatchObject({ head: whole.range.head, uncommitted: true });
    await mark(change, ['new.txt']);
    expect(await marksIn(whole)).toMatchObject({ 'new.txt': 'x viewed' });
  });

  test("leaves out the trunk's changes, and holds once the work is committed", async () => {
    const repo = project().write({ 'new.txt': 'one\n' });
    const { client, openChange, openPart, linesIn, mark } = startReviewer();
    await mark(await openChange(repo, { uncommitted: true }), ['new.txt']);
    expect((await client.progress.get({ changeId: (await openChange(repo)).id })).lastReview).toBeNull();

    repo.commit('Add it', { 'new.txt': 'one\ntwo\n' });
    moveTrunk(repo, { 'trunk.txt': '\n' });
    repo.git('rebase', '--quiet', 'main');
    const part = await openPart(await openChange(repo), SINCE);
    expect([part.withoutTrunk, await linesIn(part.change)]).toEqual([true, { 'new.txt': ['+two'] }]);
  });

  test('keeps the marked round however many are only loaded, and drops the copies of old ones', async () => {
    const repo = project().write({ 'new.txt': '0\n' });
    const { app, client, openChange, openPart, linesIn, mark } = startReviewer();
    let change = await openChange(repo, ONLY_UNCOMMITTED);
    await mark(change, ['new.txt']);
    for (const round of [1, 2, 3, 4, 5]) {
      repo.write({ 'new.txt': `${round}\n` });
      ({ change } = await client.progress.update({ changeId: change.id }));
      await client.progress.get({ changeId: change.id });
    }
    expect(await linesIn((await openPart(change, SINCE)).change)).toEqual({ 'new.txt': ['-0', '+5'] });
    expect(readdirSync(join(app.home, 'rounds'))).toHaveLength(4);

    rmSync(join(app.home, 'rounds'), { recursive: true });
    expect(await problemFrom(openPart(change, SINCE))).toMatchObject({ code: 'LAST_REVIEW_GONE' });
  });
});
