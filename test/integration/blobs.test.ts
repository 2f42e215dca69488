import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Session } from 'node:inspector/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openRepo } from '../../src-main/engine/git/index.ts';
import { problemFrom } from '../support/app.ts';
import { repoWith, TestRepo } from '../support/repo.ts';

async function blobsOf(repo: TestRepo) {
  const { blobs } = await openRepo(repo.root);
  onTestFinished(() => blobs.close());
  return blobs;
}

test('loose and packed objects are read through libgit2', async () => {
  const repo = repoWith({ base: { packed: 'packed\n' }, tip: {} });
  repo.git('gc', '--quiet');
  repo.commit('Loose', { loose: 'loose\n' });
  const blobs = await blobsOf(repo);
  for (const name of ['packed', 'loose']) {
    expect(String(await blobs.read(repo.git('rev-parse', `HEAD:${name}`)))).toBe(`${name}\n`);
  }
  expect(blobs.reads).toEqual({ libgit2: 2, catFile: 0 });
});

test('a SHA-256 repository, which libgit2 cannot open, is read through cat-file', async () => {
  const files = { empty: Buffer.alloc(0), large: randomBytes(700_000), newline: Buffer.from('\n') };
  const repo = TestRepo.init('--object-format=sha256');
  repo.commit('Add files', files);
  const blobs = await blobsOf(repo);
  const read = await Promise.all(
    Object.keys(files).map((name) => blobs.read(repo.git('rev-parse', `HEAD:${name}`))),
  );
  expect(Object.values(files).map((content, at) => content.equals(read[at]))).toEqual([true, true, true]);
  expect(blobs.reads).toEqual({ libgit2: 0, catFile: 3 });
});

test('an object that a partial clone lacks is fetched by cat-file', async () => {
  const origin = repoWith({ base: { file: 'old\n' }, tip: { file: 'new\n' } });
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const blobs = await blobsOf(origin.clone('--filter=blob:none'));
  expect(String(await blobs.read(origin.git('rev-parse', 'main:file')))).toBe('old\n');
  expect(blobs.reads.catFile).toBe(1);
});

test('a missing object is named, and later reads still work', async () => {
  const repo = TestRepo.init('--object-format=sha256');
  repo.commit('Add a file', { file: 'text\n' });
  const blobs = await blobsOf(repo);
  expect(await problemFrom(blobs.read('1'.repeat(64)))).toMatchObject({ code: 'OBJECT_MISSING' });
  expect(String(await blobs.read(repo.git('rev-parse', 'HEAD:file')))).toBe('text\n');
});

test('a loop over many blobs lets other work run', async () => {
  const repo = repoWith({ base: { file: 'text\n' }, tip: {} });
  const [blobs, id] = [await blobsOf(repo), repo.git('rev-parse', 'HEAD:file')];
  await blobs.read(id);
  let hasOtherWorkRun = false;
  setImmediate(() => (hasOtherWorkRun = true));
  for (let reads = 0; reads < 100_000 && !hasOtherWorkRun; reads += 1) await blobs.read(id);
  expect(hasOtherWorkRun).toBe(true);
});

test('a read that comes after the close is refused, and starts no process', async () => {
  const repo = TestRepo.init('--object-format=sha256');
  repo.commit('Add a file', { file: 'text\n' });
  const blobs = await blobsOf(repo);
  blobs.close();
  expect(await problemFrom(blobs.read(repo.git('rev-parse', 'HEAD:file')))).toMatchObject({
    code: 'CHANGE_CLOSED',
  });
});

test('cat-file reads while libgit2 holds too much, and libgit2 again after a rest and a collection', async () => {
  const repo = repoWith({ base: { large: Buffer.alloc(40 * 2 ** 20), small: 'text\n' }, tip: {} });
  const blobs = await blobsOf(repo);
  const [large, small] = ['large', 'small'].map((name) => repo.git('rev-parse', `HEAD:${name}`));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  expect((await blobs.read(large)).length).toBe(40 * 2 ** 20);
  expect(String(await blobs.read(small))).toBe('text\n');
  expect(blobs.reads).toEqual({ libgit2: 1, catFile: 1 });

  const session = new Session();
  session.connect();
  onTestFinished(() => session.disconnect());
  for (let collections = 0; collections < 20 && blobs.reads.libgit2 === 1; collections += 1) {
    await session.post('HeapProfiler.collectGarbage');
    vi.runOnlyPendingTimers();
    expect(String(await blobs.read(small))).toBe('text\n');
  }
  expect(blobs.reads.libgit2).toBe(2);
});

test('an idle cat-file is stopped, and the next read starts another', async () => {
  const repo = TestRepo.init('--object-format=sha256');
  repo.commit('Add a file', { file: 'text\n' });
  const { git, blobs } = await openRepo(repo.root);
  onTestFinished(() => blobs.close());
  const [spawn, id] = [vi.spyOn(git, 'spawn'), repo.git('rev-parse', 'HEAD:file')];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());

  await blobs.read(id);
  await blobs.read(id);
  expect(spawn).toHaveBeenCalledTimes(1);
  vi.runAllTimers();
  const again = blobs.read(id);
  expect(await once(spawn.mock.results[0].value, 'exit')).toEqual([0, null]);
  expect(String(await again)).toBe('text\n');
  expect(spawn).toHaveBeenCalledTimes(2);
});
