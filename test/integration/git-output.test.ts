import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import {
  blameLines,
  diffTrees,
  grepTree,
  listBranches,
  listTree,
  openRepo,
  readLog,
  uncommittedPaths,
} from '../../src-main/engine/git/index.ts';
import { TestRepo } from '../support/repo.ts';

const joined = (pieces: string[], maxLength = 6) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength }).map((parts) => parts.join(''));

// Windows forbids these in a name.
const POSIX_ONLY = process.platform === 'win32' ? [] : ['\n', '\t', '"', '\\', ':', '*', ' -> '];
const fileName = joined(['a', ' b', '-', '資', '🎉', "'", '[x]', ...POSIX_ONLY]).map((name) => `${name}.f`);
const words = joined(['a', ' b', '%s', '\tc', 'é', '🎉', '\x1b[1m', '"', '\\0']).map((text) => `x${text}`);

async function open(testRepo: TestRepo) {
  const repo = await openRepo(testRepo.root);
  onTestFinished(() => repo.blobs.close());
  return repo;
}

test('any file name comes back whole from status, the tree, a diff and a search', async () => {
  const names = [...new Set(await fc.sample(fileName, { seed: 3, numRuns: 120 }))].sort();
  const contents = (rename: (name: string) => string) =>
    Object.fromEntries(names.map((name, at) => [rename(name), `first ${at}\nneedle${at}\n`]));
  const testRepo = TestRepo.init().write(contents((name) => name));
  const repo = await open(testRepo);
  expect((await uncommittedPaths(repo)).sort()).toEqual(names);

  const base = testRepo.commit('Add');
  expect([...(await listTree(repo.git, base)).keys()].sort()).toEqual(names);
  const query = { pattern: 'needle[0-9]+', ignoreCase: false, under: '' };
  expect(new Set(await Array.fromAsync(grepTree(repo.git, base, query)))).toEqual(
    new Set(names.map((path, at) => ({ path, line: 2, text: `needle${at}` }))),
  );

  testRepo.write(Object.fromEntries(names.map((name) => [name, null])));
  const tip = testRepo.commit(
    'Move',
    contents((name) => `in/${name}`),
  );
  const moves = (await diffTrees(repo.git, base, tip)).differences.map(({ oldPath, path }) => [
    oldPath,
    path,
  ]);
  expect(new Map(moves as [string, string][])).toEqual(new Map(names.map((name) => [name, `in/${name}`])));
});

test('any author, message and line come back whole from the log, the branches and blame', async () => {
  const commit = fc.record({
    author: joined(['Zoë', '李', ' a', "'b", '%an']).map((name) => `A${name}`),
    subject: words,
    body: fc.array(words, { maxLength: 3 }).map((lines) => lines.join('\n\n')),
    branch: joined(['a', '-b', 'é', '%00', '#', '/c', '(d)']),
    // The second looks like a record of blame's own.
    line: fc.oneof(words, fc.constant(`${'1'.repeat(40)} 1 1 1`)),
  });
  const commits = await fc.sample(commit, { seed: 3, numRuns: 40 });
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(({ author, subject, body, branch }, at) => {
    const lines = commits.slice(0, at + 1).map(({ line }) => `${line}\n`);
    return [
      `commit refs/heads/main\nmark :${at + 1}\ncommitter ${author} <a@example.invalid> ${1e9 + at} +0000\n`,
      data(`${subject}\n\n${body}`),
      `M 644 inline file\n${data(lines.join(''))}`,
      `reset refs/heads/b${at}${branch}\nfrom :${at + 1}\n`,
    ].join('');
  });
  const testRepo = TestRepo.init();
  execFileSync('git', ['fast-import', '--quiet'], { cwd: testRepo.root, input: stream.join('') });
  const repo = await open(testRepo);

  const log = await readLog(repo, ['--reverse', 'main']);
  expect(log).toMatchObject(commits.map(({ author, subject, body }) => ({ author, subject, body })));
  const branches = (await listBranches(repo)).filter(({ name }) => name !== 'main').reverse();
  expect(branches).toMatchObject(
    commits.map(({ author, subject, branch }, at) => ({
      name: `b${at}${branch}`,
      commit: { author, subject },
    })),
  );
  const blamed = await blameLines(repo, 'file', { commit: 'main' }, { first: 1, last: commits.length });
  expect(blamed).toEqual(log.map(({ id }) => id));
});
