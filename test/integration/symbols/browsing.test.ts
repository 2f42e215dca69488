import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { runCli } from '../../support/cli.ts';
import { repoWith } from '../../support/repo.ts';
import { analyse } from '../../support/symbols.ts';

const base = {
  'store.ts':
    'export function openDatabase(path: string) {}\nexport function open() {}\nfunction unused() {}\n',
  'main.ts': "import { openDatabase } from './store';\n/* 😀 */ openDatabase('a');\n",
};
const tip = { 'store.ts': `\n${base['store.ts'].replace('path: string', 'url: string')}` };

test('definition, hover and references work from either side of a change', async () => {
  const { client, openChange } = startApp();
  const { id: changeId } = await openChange(repoWith({ base, tip }));
  const use = (side) => ({ at: { changeId, side }, path: 'main.ts', line: 2, column: 12 });

  expect(await client.symbols.definition(use('base'))).toMatchObject([
    { resolution: 'resolved', symbol: { path: 'store.ts', line: 1, column: 17 } },
  ]);
  expect(await client.symbols.hover(use('tip'))).toMatchObject({
    column: 10,
    endColumn: 22,
    symbol: { line: 2, signature: 'export function openDatabase(url: string)' },
  });
  expect(await client.symbols.hover({ ...use('tip'), column: 2 })).toBeNull();
  const { results } = await client.symbols.references({ ...use('tip'), path: 'store.ts', column: 17 });
  expect(results).toMatchObject([
    { line: 1, kind: 'import' },
    { line: 2, kind: 'call', text: "/* 😀 */ openDatabase('a');" },
  ]);
  expect((await client.symbols.changes({ changeId })).files[0].changes).toMatchObject([
    { kind: 'signature' },
  ]);
});

test('a name that the change left without a definition leads to the old one and the new one', async () => {
  const { client, openChange } = startApp();
  const store = (name: string) => `def ${name}(path):\n    return open(path).read()\n`;
  const main = 'import store\n\nprint(store.load("a"), store.Cache())\n';
  const { id: changeId } = await openChange(
    repoWith({
      base: { 'store.py': `${store('load')}class Cache:\n    pass\n`, 'main.py': main },
      tip: { 'store.py': store('read_all') },
    }),
  );
  const at = (column: number) =>
    client.symbols.lostDefinition({ changeId, path: 'main.py', line: 3, column });

  const renamed = [
    { name: 'load', side: 'base', path: 'store.py', line: 1, column: 5 },
    { name: 'read_all', side: 'tip', path: 'store.py', line: 1, column: 5 },
  ];
  expect(await at(13)).toEqual(renamed);
  expect(await at(17)).toEqual(renamed);
  expect(await at(31)).toMatchObject([{ name: 'Cache', side: 'base', line: 3 }]);
  expect(await at(2)).toEqual([]);
  const { findings } = await client.review.static({ changeId, types: false });
  expect(findings.map(({ definitions }) => definitions)).toContainEqual(renamed);
});

test('indexing and search work with no review open', async () => {
  const { client } = startApp();
  const at = { repo: repoWith({ base, tip }).root };
  const search = async (query) =>
    (await client.symbols.search({ at, query })).results.map(({ name }) => name);
  expect((await Array.fromAsync(await client.symbols.index({ at }))).at(-1)).toEqual({
    type: 'done',
    files: 2,
    symbols: 3,
    skipped: [],
  });
  expect(await search('open')).toEqual(['open', 'openDatabase']);
  expect(await search('opDa')).toEqual(['openDatabase']);
  expect(await search('zebra')).toEqual([]);
});

test('a symbol map keeps to its budget, and keeps what is used most', async () => {
  const { symbols } = await analyse(base);
  expect((await symbols.tip.map({ maxChars: 120 })).text).toBe(
    'store.ts\n 1: export function openDatabase(path: string)\n(2 more symbols did not fit)\n',
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(300), async (maxChars) => {
      const { text, symbols: shown, omitted } = await symbols.tip.map({ maxChars });
      return text.length <= maxChars && shown + omitted === 3;
    }),
    { seed: 1 },
  );
});

test('the command line lists symbols and references', async () => {
  const cwd = repoWith({ base, tip }).root;
  const [symbols, refs, unknown] = await Promise.all([
    runCli(['symbols', 'openDatabase', '--rev', 'main', '--format', 'json'], { cwd }),
    runCli(['refs', 'openDatabase'], { cwd }),
    runCli(['refs', 'open', '--rev', 'nowhere', '--format', 'json'], { cwd }),
  ]);
  expect(symbols.json()).toMatchObject({
    version: 1,
    results: [{ name: 'openDatabase', kind: 'function', path: 'store.ts', line: 1 }],
    skipped: [],
  });
  expect(refs.stdout).toBe(
    "main.ts:1  import { openDatabase } from './store';\nmain.ts:2  /* 😀 */ openDatabase('a');\n",
  );
  expect([unknown.exitCode, unknown.json().error.code]).toEqual([2, 'REF_NOT_FOUND']);
});
