import { generateKeyPairSync } from 'node:crypto';
import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { symbolsOf } from '../../../src-main/api/parts/symbols.ts';
import {
  createTools,
  Source,
  subjectOfChange,
  type ShownLines,
} from '../../../src-main/engine/models/tools/index.ts';
import { withheldPaths } from '../../../src-main/engine/platform/secrets/index.ts';
import { changeOf, startApp } from '../../support/app.ts';
import { taxRepo } from '../../support/chat.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { githubToken } from '../../support/secrets.ts';

async function toolsFor(repo: TestRepo, { range = {}, excluded = [] as string[] } = {}) {
  const change = await changeOf(repo, range);
  const shown: ShownLines[] = [];
  const source = new Source(subjectOfChange(change), withheldPaths(excluded));
  const tools = createTools({
    source,
    symbols: symbolsOf(startApp().app),
    onShown: (lines) => shown.push(lines),
  });
  function call(name: string, input: object = {}) {
    const tool = tools.find((candidate) => candidate.name === name);
    return tool.run(tool.input.parse(input), undefined).catch((error) => `Failed: ${error.message}`);
  }
  return { call, shown };
}

const numberedLines = (length: number, word = 'line') =>
  Array.from({ length }, (_, at) => `const ${word}${at + 1} = 'some text that fills out the line';\n`).join(
    '',
  );

test('reads a file at either side, and says what is wrong with a bad request', async () => {
  const { call, shown } = await toolsFor(taxRepo());

  expect(await call('read_file', { path: './src/tax.ts', start_line: 2, end_line: 2 })).toBe(
    '2\t  const rate = 2;',
  );
  expect(await call('read_file', { path: 'src/tax.ts', side: 'base', end_line: 99 })).toContain(
    '2\t  const rate = 20;',
  );
  expect(shown).toEqual([
    { path: 'src/tax.ts', side: 'tip', first: 2, last: 2 },
    { path: 'src/tax.ts', side: 'base', first: 1, last: 4 },
  ]);
  expect(await call('read_file', { path: 'src/legacy.ts' })).toContain('no such file at the tip');
  expect(await call('read_file', { path: 'src/tax.ts', start_line: 9 })).toContain('only 4 lines');
});

test('following the notes on cut results gives every line once', async () => {
  const repo = repoWith({ base: { 'a.ts': numberedLines(900, 'old') }, tip: { 'a.ts': numberedLines(900) } });
  const { call, shown } = await toolsFor(repo);

  async function readAll(name: string, key: string) {
    const lines: string[] = [];
    for (let input = {}; ;) {
      const result = await call(name, { path: 'a.ts', ...input });
      expect(result.length).toBeLessThan(24_200);
      const next = new RegExp(`\\[Cut here. Go on with ${key} (\\d+).]$`).exec(result);
      lines.push(...result.split('\n').slice(0, next ? -1 : undefined));
      if (!next) return lines;
      input = { [key]: Number(next[1]) };
    }
  }

  const diff = await readAll('read_diff', 'skip');
  expect(diff.slice(2)).toEqual(repo.git('diff', 'main', 'feat').split('\n').slice(5));
  for (const side of ['base', 'tip']) {
    const runs = shown.filter((lines) => lines.side === side);
    expect(runs.reduce((sum, { first, last }) => sum + last - first + 1, 0)).toBe(900);
  }
  expect(
    (await readAll('read_file', 'start_line')).map((line) => line.replace(/^\d+\t/, '') + '\n').join(''),
  ).toBe(numberedLines(900));
});

test('a line that is cut short does not count as shown', async () => {
  const { call, shown } = await toolsFor(
    repoWith({ base: {}, tip: { 'a.js': `one\n${'x + '.repeat(900)}\nthree\n` } }),
  );
  expect(await call('read_file', { path: 'a.js' })).toContain('more characters cut]');
  expect(shown.map(({ first, last }) => [first, last])).toEqual([
    [1, 1],
    [3, 3],
  ]);
});

test('grep searches either side, by folder or glob, whatever the attributes say', async () => {
  const repo = taxRepo();
  repo.commit('Hide the source', {
    '.gitattributes': '*.ts binary\n',
    'src/odd name\n.ts': 'rate = 7\n',
    'a.bin': 'rate = 1\0',
  });
  const { call } = await toolsFor(repo);

  expect(await call('grep', { pattern: 'rate = \\d+' })).toBe(
    'src/odd name\\n.ts:1: rate = 7\nsrc/tax.ts:2: const rate = 2;',
  );
  expect(
    await call('grep', { pattern: '(?:RATE) = [\\d]0', side: 'base', path: 'src/*.ts', ignore_case: true }),
  ).toBe('src/tax.ts:2: const rate = 20;');
  expect(await call('grep', { pattern: 'taxOn', path: '*.md' })).toBe('No line matches.');
  expect(await call('grep', { pattern: '--output=x' })).toBe('No line matches.');
  expect(await call('grep', { pattern: 'taxOn(' })).toContain('The search failed');
});

test('grep stops at a full result, and says so', async () => {
  const { call } = await toolsFor(repoWith({ base: {}, tip: { 'a.ts': numberedLines(5000) } }));
  expect(await call('grep', { pattern: 'e' })).toMatch(/\[Cut here. There are more matches.*]$/);
});

test('log, blame and commits follow the history of either side', async () => {
  const repo = taxRepo();
  repo.git('mv', 'src/tax.ts', 'src/vat.ts');
  const rename = repo.commit('Rename the module\n\nIt only ever handled VAT.');
  const { call } = await toolsFor(repo);

  expect(await call('git_log', { path: 'src/vat.ts' })).toMatch(
    /Rename the module.*handled VAT.*Make the change.*Start the/s,
  );
  expect(await call('git_log', { side: 'base' })).toMatch(/^\w{7} Start the project \(Test, 2023-11-14\)$/);
  expect(await call('git_blame', { path: 'src/vat.ts', end_line: 2 })).toMatch(
    /^\w{7} Start the project.*\n1\texport.*\n\w{7} Make the change.*\n2\t {2}const rate = 2;$/,
  );
  expect(await call('git_blame', { path: 'src/vat.ts', side: 'base' })).not.toContain('Make the change');
  expect(await call('read_diff', { commit: rename.slice(0, 7) })).toContain(
    'src/vat.ts (renamed from src/tax.ts',
  );
  expect(await call('read_diff', { commit: repo.git('rev-parse', 'main') })).toContain('+# Invoices');
});

test('uncommitted work can be read, searched and blamed', async () => {
  const repo = taxRepo().write({ 'README.md': '# Invoices\nA draft\n', 'new.ts': 'const draft = 1;\n' });
  const { call } = await toolsFor(repo, { range: { uncommitted: true } });

  expect(await call('grep', { pattern: 'draft' })).toBe('README.md:2: A draft\nnew.ts:1: const draft = 1;');
  expect(await call('git_blame', { path: 'README.md' })).toMatch(
    /Start the project.*Not committed\n2\tA draft$/s,
  );
  expect(await call('git_blame', { path: 'new.ts' })).toBe('Not committed\n1\tconst draft = 1;');
});

test('nothing outside the two snapshots and their history can be reached', async () => {
  const repo = taxRepo();
  repo.git('checkout', '--quiet', '-b', 'other', 'main');
  const other = repo.commit('Unrelated work', { 'plan.md': 'private plan\n' });
  repo.git('checkout', '--quiet', 'feat');
  symlinkSync('notes.txt', repo.path('link'));
  repo.commit('Add a link');
  repo.write({ 'notes.txt': 'private notes\n' });
  const { call } = await toolsFor(repo);

  for (const path of ['notes.txt', '.git/config', '../x', repo.path('notes.txt')]) {
    expect(await call('read_file', { path })).toContain('no such file');
    expect(await call('git_blame', { path })).toContain('no such file');
  }
  expect(await call('read_file', { path: 'link' })).toBe('1\tnotes.txt');
  expect(await call('grep', { pattern: 'private' })).toBe('No line matches.');
  for (const commit of [other, 'other', '--all']) {
    expect(await call('read_diff', { commit })).toContain('is not the id of a commit in this history');
  }
});

test('excluded and credential files give nothing, under a new name either', async () => {
  const repo = repoWith({
    base: { '.env': 'PLAIN=marker\n', 'private/a.ts': 'export const marker = 1;\n' },
    tip: { '.env': null, 'settings.txt': 'PLAIN=marker\n', 'private/a.ts': 'export const marker = 2;\n' },
  });
  const { call } = await toolsFor(repo, { excluded: ['private/'] });

  const results = [
    await call('read_file', { path: 'settings.txt' }),
    await call('read_file', { path: '.env', side: 'base' }),
    await call('git_blame', { path: 'private/a.ts' }),
    await call('grep', { pattern: 'marker' }),
    await call('read_diff'),
    await call('find_symbols'),
    await call('find_references', { name: 'marker' }),
    await call('get_impact'),
    await call('read_diff', { commit: repo.git('rev-parse', 'main') }),
  ];
  expect(results.join('\n')).not.toContain('marker');
  expect(results[2]).toContain('excluded in settings');
  expect(results[4]).toContain('private/a.ts (modified, +1 -1), not readable');
});

test('an excerpt from the middle of a key is masked, and grep cannot spell a secret out', async () => {
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });
  const middle = String(key).split('\n')[9];
  const token = githubToken();
  const { call } = await toolsFor(
    repoWith({ base: {}, tip: { 'key.txt': key, 'ci.ts': `const token = '${token}';\n` } }),
  );

  expect(await call('read_file', { path: 'key.txt', start_line: 10, end_line: 10 })).toBe(
    '10\t[masked secret]',
  );
  expect(await call('read_diff', { path: 'key.txt', skip: 8 })).not.toContain(middle);
  expect(await call('grep', { pattern: `token = '${token.slice(0, 6)}` })).toBe('No line matches.');
  expect(await call('grep', { pattern: 'const token' })).toBe("ci.ts:1: const token = '[masked secret]';");
});

test('a key in a commit message is masked before the message is cut', async () => {
  const key = String(
    generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' }),
  );
  const repo = taxRepo();
  const commit = repo.commit(`Add the deploy key\n\n${key}`);
  const { call } = await toolsFor(repo);

  expect(await call('read_diff', { commit, skip: 5 })).toMatch(/^(\[masked secret]\n){10}/);
});

test('symbols, references and impact answer for either side', async () => {
  const { call } = await toolsFor(taxRepo());

  expect(await call('find_symbols', { query: 'taxon' })).toMatch(/^src\/tax.ts:1-4: .*taxOn\(net: number\)$/);
  expect(await call('find_symbols', { path: 'src/legacy.ts', side: 'base' })).toContain('oldRounding');
  expect(await call('find_references', { name: 'taxOn' })).toContain(
    'src/invoice.ts:4 in total: return net + taxOn(net);',
  );
  expect(await call('get_impact')).toMatch(/added: .*discountFor.*removed: .*oldRounding.*body: .*taxOn/s);
  expect(await call('get_impact', { name: 'taxOn' })).toContain('src/invoice.ts:4 in total (file unchanged)');
});

test('no tool shows a notebook’s outputs, in an old format or a broken file either', async () => {
  const cell = (source: string) => ({
    cell_type: 'code',
    outputs: [{ data: { 'image/png': `iVBORw0KGg${source.length}`.repeat(50) } }],
    source: [`${source}\n`],
  });
  const notebooks = (source: string) => ({
    'new.ipynb': JSON.stringify({ cells: [cell(source)] }, null, 1),
    'old.ipynb': JSON.stringify({ worksheets: [{ cells: [cell(source)] }] }, null, 1),
    'broken.ipynb': `<<<<<<< HEAD\n${JSON.stringify({ cells: [cell(source)] }, null, 1)}`,
  });
  const repo = repoWith({ base: notebooks('plot(old)'), tip: notebooks('plot(sales)') });
  const { call } = await toolsFor(repo);
  const commit = repo.git('rev-parse', 'HEAD').trim();

  for (const path of Object.keys(notebooks(''))) {
    for (const answer of [
      await call('read_file', { path }),
      await call('read_diff', { path }),
      await call('read_diff', { path, commit }),
      await call('git_blame', { path }),
      await call('grep', { path, pattern: 'plot|VBOR' }),
    ]) {
      expect(answer).toContain('plot(sales)');
      expect(answer).not.toContain('VBORw0KGg');
    }
  }
});
