import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  exclusionOf,
  formatHunks,
  formatReverseHunks,
  readTexts,
} from '../../src-main/engine/change/index.ts';
import { changeOf, startApp } from '../support/app.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { repoWith } from '../support/repo.ts';

const numbered = (count: number) => Array.from({ length: count }, (_, line) => `line ${line}\n`).join('');

test('files that git would quote keep their real names and their diffs', async () => {
  const names = ['my notes.ts', 'say"hi".ts', '資料 集/é.ts'];
  const repo = repoWith({ base: {}, tip: Object.fromEntries(names.map((name) => [name, `// ${name}\n`])) });
  const { client, openChange } = startApp();
  const change = await openChange(repo);
  expect(change.files.map(({ path }) => path)).toEqual(names);
  for (const path of names) {
    expect(await client.change.diff({ changeId: change.id, path })).toMatchObject({
      tip: { text: `// ${path}\n` },
      hunks: [{ tipStart: 1, tipCount: 1 }],
    });
  }
});

test('a binary is listed as one, and a file that is not UTF-8 is decoded', async () => {
  const repo = repoWith({
    base: { 'old.py': 'x = 1\n' },
    tip: { 'data.gz': gzipSync('data'), 'old.py': Buffer.from('x = "caf\xe9"\n', 'latin1') },
  });
  const { client, openChange } = startApp();
  const change = await openChange(repo);
  expect(change.files).toMatchObject([
    { path: 'data.gz', kind: 'binary', additions: null, deletions: null },
    { path: 'old.py', kind: 'text', additions: 1, deletions: 1 },
  ]);
  expect((await client.change.diff({ changeId: change.id, path: 'old.py' })).tip).toMatchObject({
    text: 'x = "caf\ufffd"\n',
    encoding: 'unknown',
  });
});

test("the branch's attributes neither hide source nor pass a binary off as text", async () => {
  const repo = repoWith({
    base: { 'edited.ts': numbered(9) },
    tip: {
      '.gitattributes': '*.ts -diff\n*.bin diff\n',
      'added.ts': 'one\ntwo\n',
      'blob.bin': 'a\0b\n',
      'edited.ts': numbered(9).replace('line 4', 'changed'),
    },
  });
  expect((await changeOf(repo)).files.slice(1)).toMatchObject([
    { path: 'added.ts', kind: 'text', additions: 2 },
    { path: 'blob.bin', kind: 'binary', hunks: [] },
    { path: 'edited.ts', kind: 'text', hunks: [{ edits: [{ baseStart: 5, baseCount: 1, tipCount: 1 }] }] },
  ]);
});

test.skipIf(ON_WINDOWS)('renames, modes, links and changes of type count as in git', async () => {
  const repo = repoWith({
    base: { 'old.ts': numbered(20), 'run.sh': 'true\n', 'was-file': 'one\ntwo\n', empty: '' },
    tip: { 'old.ts': null, 'new.ts': `${numbered(20)}more\n`, 'was-file': null, empty: null },
  });
  chmodSync(repo.path('run.sh'), 0o755);
  symlinkSync('new.ts', repo.path('was-file'));
  repo.commit('Link and mode');
  expect((await changeOf(repo)).files).toMatchObject([
    { path: 'empty', status: 'deleted', additions: 0, deletions: 0 },
    { path: 'new.ts', oldPath: 'old.ts', status: 'renamed', additions: 1, deletions: 0 },
    { path: 'run.sh', base: { mode: '100644' }, tip: { mode: '100755' }, hunks: [] },
    { path: 'was-file', kind: 'symlink', status: 'modified', additions: 1, deletions: 2 },
  ]);
});

test('uncommitted work is read, untracked files too, without writing to the repository', async () => {
  const repo = repoWith({ base: { '.gitignore': '*.log\n', 'a.ts': 'a\n' }, tip: { 'b.ts': 'b\n' } });
  repo.write({ 'a.ts': 'edited\n', 'new.ts': 'new\n', 'debug.log': 'noise\n' });
  const state = () => [
    readdirSync(repo.path('.git'), { recursive: true }),
    readFileSync(repo.path('.git/index')),
  ];
  const before = state();

  const change = await changeOf(repo, { uncommitted: true });
  repo.write({ 'new.ts': 'edited after the review began\n' });

  expect(change.files.map(({ path }) => path)).toEqual(['a.ts', 'b.ts', 'new.ts']);
  expect(await change.tip.readText('new.ts')).toBe('new\n');
  expect(state()).toEqual(before);
});

test("a start from inside another repository's hook reviews the repository that was named", async () => {
  const other = repoWith({ base: {}, tip: { 'other.ts': '' } });
  const repo = repoWith({ base: {}, tip: { 'mine.ts': 'mine\n' } });
  vi.stubEnv('GIT_DIR', other.path('.git'));
  vi.stubEnv('GIT_INDEX_FILE', other.path('.git/index'));
  const change = await changeOf(repo, { uncommitted: true }).finally(vi.unstubAllEnvs);
  expect(change.files.map(({ path }) => path)).toEqual(['mine.ts']);
});

test('for any texts, the counts equal git numstat and the hunks apply in both directions', async () => {
  const line = fc.constantFrom(
    'a\n',
    'b\n',
    'c\r\n',
    '\n',
    '--- x\n',
    '+++ y\n',
    '@@ -1 +1 @@\n',
    'index 1..2\n',
    '\\ z\n',
  );
  const text = fc.tuple(fc.array(line, { maxLength: 40, size: 'max' }), fc.constantFrom('', 'no ending'));
  const samples = await fc.sample(fc.tuple(text, text), { numRuns: 150, seed: 20 });
  const side = (at: 0 | 1) =>
    Object.fromEntries(samples.map((pair, index) => [`f${index}`, pair[at][0].join('') + pair[at][1]]));
  const repo = repoWith({ base: side(0), tip: side(1) });
  const change = await changeOf(repo);

  const counts = change.files.map(({ additions, deletions, path }) => `${additions}\t${deletions}\t${path}`);
  expect(counts.join('\n')).toBe(repo.git('diff', '--numstat', '-M', 'main', 'feat'));

  for (const [format, target] of [
    [formatReverseHunks, 'main'],
    [formatHunks, 'feat'],
  ] as const) {
    let patch = '';
    for (const file of change.files) {
      patch += `--- a/${file.path}\n+++ b/${file.path}\n${format(await readTexts(change, file), file.hunks).join('')}`;
    }
    execFileSync('git', ['apply', '--index', '--whitespace=nowarn'], { cwd: repo.root, input: patch });
    expect(repo.git('write-tree')).toBe(repo.git('rev-parse', `${target}^{tree}`));
  }
});

test('the base’s linguist-generated counts in a bare clone, and not for a file moved under it', async () => {
  const repo = repoWith({
    base: { 'web/.gitattributes': 'api/** linguist-generated\n', 'web/auth.ts': 'check();\n' },
    tip: { 'web/api/client.ts': 'call();\n', 'web/auth.ts': null, 'web/api/auth.ts': 'check();\n' },
  });
  const change = await changeOf(repo.clone('--bare'), { branch: 'feat' });
  const reasons = await Promise.all(change.files.map((file) => exclusionOf(change, file)));
  expect(change.files.map(({ path }, at) => [path, reasons[at]])).toEqual([
    ['web/api/auth.ts', null],
    ['web/api/client.ts', 'generated'],
  ]);
});
