import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { editsIgnoringWhitespace, hashLines } from '../../src-main/engine/change/index.ts';
import { changeOf, startApp } from '../support/app.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');
const latin1 = (text: string) => Buffer.from(text, 'latin1');
const crlf = (text: string) => text.replaceAll('\n', '\r\n');

const FORMS: Record<string, (text: string) => Buffer> = {
  'a byte-order mark': (text) => Buffer.from(`\ufeff${text}`),
  CRLF: (text) => Buffer.from(crlf(text)),
  'UTF-16, little-endian': (text) => utf16(crlf(text)),
  'UTF-16, big-endian': (text) => utf16(text).swap16(),
};

const BASE = {
  'shop.py': '# Café\ndef total(items):\n    return sum(items)\n\n\ndef price(item):\n    return item\n',
  'till.py': '# Façade\nfrom shop import total\n\nprint(total([1]))\n',
};
const TIP = {
  'shop.py': BASE['shop.py'].replace('total(items)', 'total(items, tax)'),
  'notes.txt': 'déjà\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n',
};

async function reviewSaved(save: (text: string) => Buffer) {
  const saved = (files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)]));
  const { client, openChange } = startApp();
  const change = await openChange(repoWith({ base: saved(BASE), tip: saved(TIP) }));
  const { verdict, files, findings, coverage } = await client.review.static({ changeId: change.id });
  const { hunks } = await client.change.diff({ changeId: change.id, path: 'shop.py' });
  const places = findings.map(({ id, rule, path, line, endLine }) => ({ id, rule, path, line, endLine }));
  return { verdict, files, places, coverage, hunks };
}

test.each(Object.keys(FORMS))('source saved with %s gets the review of the clean file', async (form) => {
  const clean = await reviewSaved((text) => Buffer.from(text));
  expect(clean.places).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ rule: 'broken-reference', path: 'till.py', line: 4 }),
      expect.objectContaining({ rule: 'conflict-marker', path: 'notes.txt', line: 2, endLine: 6 }),
    ]),
  );
  expect(await reviewSaved(FORMS[form])).toEqual(clean);
});

test('a character whose UTF-16 bytes hold a line feed starts no line', async () => {
  const repo = repoWith({
    base: { 'a.txt': utf16('上\n上\nold\n') },
    tip: { 'a.txt': utf16('上\n上\nnew\n') },
  });
  expect((await changeOf(repo)).files).toMatchObject([
    { additions: 1, deletions: 1, hunks: [{ edits: [{ baseStart: 3, tipStart: 3 }] }] },
  ]);
});

test('a file that only changes its encoding has no changed lines', async () => {
  const repo = repoWith({ base: { 'a.txt': utf16('é\n') }, tip: { 'a.txt': 'é\n' } });
  expect((await changeOf(repo)).files).toMatchObject([{ kind: 'text', additions: 0, deletions: 0 }]);
});

async function reviewOf(base: Record<string, Buffer>, tip: Record<string, Buffer | string>) {
  const { client, openChange } = startApp();
  return client.review.static({ changeId: (await openChange(repoWith({ base, tip }))).id });
}

test.each([
  ['a new comment in GBK', 'x = 1\n', '# \xbc\xc6\xcb\xe3\xd7\xdc\xbc\xdb\nx = 1\n'],
  ['one accent changed in Latin-1', 'x = "\xe9"\n', 'x = "\xe8"\n'],
  ['a UTF-16 mark in front of plain code', 'x = 1\n', '\xff\xfe\nimport os\n '],
])('%s leaves the review incomplete, and the reason names the encoding', async (_name, base, tip) => {
  const { coverage, files } = await reviewOf({ 'a.py': latin1(base) }, { 'a.py': latin1(tip) });
  expect(files[0].additions).toBeGreaterThan(0);
  expect(coverage.skipped).toEqual([
    { path: 'a.py', kind: 'failed', reason: expect.stringContaining('its encoding is not UTF-8') },
  ]);
});

test('an ASCII edit in a legacy file is checked as in a clean one, with a note', async () => {
  const { findings, coverage, notes } = await reviewOf(
    { 'shop.py': latin1(BASE['shop.py']), 'till.py': latin1(BASE['till.py']) },
    { 'shop.py': latin1(TIP['shop.py']) },
  );
  expect(findings).toContainEqual(expect.objectContaining({ path: 'till.py', line: 4 }));
  expect(coverage.skipped).toEqual([]);
  expect(notes).toEqual([expect.stringContaining('The encoding of shop.py is not UTF-8')]);
});

test('converting a legacy file to UTF-8, or adding an empty UTF-16 one, passes', async () => {
  const { verdict, notes } = await reviewOf(
    { 'a.txt': latin1('é\n') },
    { 'a.txt': 'é\n', 'b.txt': utf16('') },
  );
  expect({ verdict, notes }).toEqual({ verdict: 'pass', notes: [] });
});

test('a dismissal stored when Latin-1 was decoded still follows its line', async () => {
  const till = 'from shop import total\nprint("é", total([1]))\n';
  const repo = repoWith({
    base: { 'shop.py': BASE['shop.py'], 'till.py': latin1(till) },
    tip: { 'shop.py': TIP['shop.py'] },
  });
  const home = tempDir('home');
  const { client, openChange } = startApp({ ASSAY_HOME: home });
  const changeId = (await openChange(repo)).id;
  const finding = (await client.review.static({ changeId })).findings.find(({ path }) => path === 'till.py');
  await client.triage.decide({
    target: { repo: repo.root, range: { branch: 'feat' } },
    finding,
    decision: { action: 'dismiss', reason: 'Known.' },
  });
  const db = new Sqlite(join(home, 'assay.db'));
  db.prepare('UPDATE line_prints SET prints = ?').run(JSON.stringify(hashLines(till.trimEnd().split('\n'))));
  db.close();

  repo.commit('Move the line', { 'till.py': latin1(`import os\n${till}`) });
  const { dismissed } = await client.review.static({ changeId: (await openChange(repo)).id });
  expect(dismissed).toMatchObject([{ path: 'till.py', line: 3, reason: 'Known.' }]);
});

test('lines and columns stay right after emoji and CJK text', async () => {
  const use = "const label = '👩‍💻 合計' + total();";
  const repo = repoWith({
    base: {
      'shop.ts': 'export function total() { return 1; }\n',
      'till.ts': `// 🎉 日本語\nimport { total } from './shop';\n${use}\n`,
    },
    tip: { 'shop.ts': 'export function total(tax: number) { return tax; }\n' },
  });
  const { client, openChange } = startApp();
  const { findings } = await client.review.static({ changeId: (await openChange(repo)).id });
  expect(findings).toContainEqual(
    expect.objectContaining({ path: 'till.ts', line: 3, severity: 'critical' }),
  );
  const { results } = await client.symbols.referencesByName({ at: { repo: repo.root }, name: 'total' });
  expect(results).toContainEqual(expect.objectContaining({ line: 3, column: use.indexOf('total') + 1 }));
});

function appWithSettings(content: Buffer | string) {
  const home = tempDir('home');
  writeFileSync(join(home, 'settings.json'), content);
  return startApp({ ASSAY_HOME: home }).client;
}

test.each(Object.keys(FORMS))('settings saved with %s are read', async (form) => {
  const client = appWithSettings(FORMS[form]('{\n  "excludedPaths": ["privé/**"]\n}\n'));
  expect((await client.settings.get()).excludedPaths).toEqual(['privé/**']);
});

test('settings in a legacy encoding are refused, since a garbled excluded path would exclude nothing', async () => {
  const client = appWithSettings(latin1('{ "excludedPaths": ["privé/**"] }'));
  await expect(client.settings.get()).rejects.toThrow('in an encoding other than UTF-8');
});

test('a misspelt setting is named once, with the key that was probably meant', async () => {
  const client = appWithSettings('{ "exludedPaths": ["secret/**"] }');
  await client.settings.get();
  await client.settings.get();
  expect((await client.app.info()).notices).toEqual([
    '"exludedPaths" in settings.json is not a setting, and has no effect. Did you mean "excludedPaths"?',
  ]);
});

test('white space is ignored in UTF-16 too', async () => {
  const repo = repoWith({
    base: { 'a.txt': utf16('上\na b\nold\n') },
    tip: { 'a.txt': utf16('上\na  b\nnew\n') },
  });
  const change = await changeOf(repo);
  expect(await editsIgnoringWhitespace(change, change.files[0])).toEqual([
    { baseStart: 3, baseCount: 1, tipStart: 3, tipCount: 1 },
  ]);
});
