import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChangeSymbols } from '../../../src-main/engine/code/symbols/change-symbols.ts';
import { Symbols } from '../../../src-main/engine/code/symbols/index.ts';
import { runStaticStep } from '../../../src-main/engine/review/prepare/static-results.ts';
import { changeOf } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';

const OK = { 'ok.ts': 'export function ok() {}\n' };
const FAULTY = fileURLToPath(new URL('../../support/faulty-parser.ts', import.meta.url));

function start(home = tempDir('home'), poolOptions = {}) {
  const engine = new Symbols(home, poolOptions);
  onTestFinished(() => engine.close());
  return engine;
}

const tipOf = async (files) => (await changeOf(repoWith({ base: {}, tip: files }))).tip;
const listed = async (engine, snapshot) => (await engine.at(snapshot)).search('');
const names = ({ results }) => results.map(({ path, name }) => `${path} ${name}`);

test('hostile files are named, and the rest are still read', async () => {
  const found = await listed(
    start(),
    await tipOf({
      ...OK,
      'cut.tsx': `export const Cut = 1;\nconst a = ${'<div>\n'.repeat(200)}`,
      'deep.ts': `x = ${'[\n'.repeat(50_000)}${']\n'.repeat(50_000)}`,
      'bundle.js': 'var a=1;'.repeat(600_000),
      'huge.py': 'a = 1\n'.repeat(400_000),
      'binary.ts': Buffer.from([0x47, 0, 0, 1]),
      'latin.py': Buffer.from('# caf\xe9\ndef cafe(): pass\n', 'latin1'),
      'wide.py': Buffer.from('\ufeffdef wide(): pass\n', 'utf16le'),
    }),
  );
  expect(names(found)).toEqual(['cut.tsx Cut', 'latin.py cafe', 'ok.ts ok', 'wide.py wide']);
  expect(found.skipped.map(({ path, kind, reason }) => `${path} ${kind}: ${reason}`)).toEqual([
    'binary.ts excluded: binary file',
    'bundle.js excluded: minified file',
    'deep.ts failed: nested too deeply to parse',
    'huge.py failed: too large to parse (over 2 MB)',
  ]);
});

test('a parser that dies costs one file, and the failure is not stored', async () => {
  const home = tempDir('home');
  const snapshot = await tipOf({ 'a.ts': 'let a;', 'crash.ts': 'let CRASH;', ...OK });
  const faulty = start(home, { script: FAULTY, size: 1 });
  const found = await listed(faulty, snapshot);
  expect(names(found)).toEqual(['a.ts a', 'ok.ts ok']);
  expect(found.skipped).toEqual([{ path: 'crash.ts', kind: 'failed', reason: 'the parser crashed' }]);
  faulty.close();
  expect((await listed(start(home), snapshot)).skipped).toEqual([]);
});

test('a review is reused by the next engine, unless a parser died or the change differs', async () => {
  const home = tempDir('home');
  const base = { ...OK, 'crash.ts': "import { ok } from './ok';\nok('CRASH');\n" };
  const removal = await changeOf(repoWith({ base, tip: { 'ok.ts': 'export {};\n' } }));
  const review = async (change, poolOptions = {}) => {
    const engine = start(home, poolOptions);
    const { findings, unparsed } = await runStaticStep(change, new Map(), engine);
    engine.close();
    const broken = findings.filter(({ rule }) => rule === 'broken-reference');
    return [broken.length > 0, unparsed.map(({ reason }) => reason)];
  };
  expect(await review(removal, { script: FAULTY })).toEqual([false, ['the parser crashed']]);
  expect(await review(removal)).toEqual([true, []]);

  const findBreaks = vi.spyOn(ChangeSymbols.prototype, 'breaks');
  onTestFinished(() => findBreaks.mockRestore());
  expect(await review(removal)).toEqual([true, []]);
  expect(findBreaks).not.toHaveBeenCalled();

  const unused = await changeOf(repoWith({ base: OK, tip: { 'ok.ts': 'export {};\n' } }));
  expect(await review(unused)).toEqual([false, []]);
});

test('a parser that never answers is given up on', async () => {
  const found = await listed(
    start(undefined, { script: FAULTY, timeoutMs: 200 }),
    await tipOf({ 'a.ts': 'HANG' }),
  );
  expect(found.skipped).toEqual([
    {
      path: 'a.ts',
      kind: 'failed',
      reason: expect.stringMatching(/^took too long to parse \(over [\d.]+ s\)$/),
    },
  ]);
});

test('indexing reports progress, and can be cancelled while a parser hangs', async () => {
  const stop = new AbortController();
  const engine = start(undefined, { script: FAULTY, size: 1, timeoutMs: 600_000 });
  const symbols = await engine.at(await tipOf({ ...OK, 'z.ts': 'HANG' }), stop.signal);
  const index = async () => {
    for await (const event of symbols.index()) if (event.done === 1 && event.total === 2) stop.abort();
  };
  await expect(index()).rejects.toMatchObject({ name: 'AbortError' });
});

test('no blob is parsed twice, and a renamed file leaves nothing behind', async () => {
  const home = tempDir('home');
  const { base, tip } = await changeOf(
    repoWith({
      base: { 'a.ts': OK['ok.ts'], 'copy.ts': OK['ok.ts'], 'user.ts': "import { ok } from './a';" },
      tip: { 'a.ts': null, 'b.ts': OK['ok.ts'], 'user.ts': "import { ok } from './b';" },
    }),
  );
  const first = start(home);
  await listed(first, base);
  expect(first.parsed).toBe(2);
  first.close();

  const second = start(home);
  expect(await listed(second, tip)).toEqual(await listed(start(), tip));
  expect(second.parsed).toBe(1);
});

test('a review parses outward from the change, and not the whole repository', async () => {
  const others = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`other${n}.ts`, `let a${n};`]));
  const base = { ...OK, ...others, 'user.ts': "import { ok } from './ok';" };
  const engine = start();
  const symbols = await engine.of(await changeOf(repoWith({ base, tip: { 'ok.ts': 'export {};' } })));
  expect(await symbols.breaks()).toMatchObject([{ path: 'user.ts' }]);
  expect(engine.parsed).toBe(3);
});

test.each([
  ['is no database', (content) => Buffer.alloc(content.length, 'x')],
  ['is damaged past its first page', (content) => content.fill(0xff, 16_384)],
  [
    'has a changed byte in an entry',
    (content) => content.fill('X', content.indexOf('"ok"') + 1, content.indexOf('"ok"') + 2),
  ],
])('a cache that %s is rebuilt', async (_, damage) => {
  const home = tempDir('home');
  const snapshot = await tipOf(OK);
  const run = async () => {
    const engine = start(home);
    expect(names(await listed(engine, snapshot))).toEqual(['ok.ts ok']);
    engine.close();
    return engine.parsed;
  };
  await run();
  writeFileSync(join(home, 'cache.db'), damage(readFileSync(join(home, 'cache.db'))));
  expect([await run(), await run()]).toEqual([1, 0]);
});

test('a home that cannot be made costs only the cache', async () => {
  const file = join(tempDir('home'), 'file');
  writeFileSync(file, '');
  expect(names(await listed(start(join(file, 'home')), await tipOf(OK)))).toEqual(['ok.ts ok']);
});

test('says whether a text parses', async () => {
  const engine = start();
  const answers = [engine.parses('a.ts', 'f()'), engine.parses('a.ts', 'f('), engine.parses('a.txt', 'f(')];
  expect(await Promise.all(answers)).toEqual([true, false, null]);
});
