import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Chapter } from '#contract/overview.ts';
import { placeHunks } from '../../src-main/engine/overview/narration/place.ts';
import { faultyAgent } from '../support/agents/faulty.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { startWithModel } from '../support/models.ts';
import { repoWith, type Files } from '../support/repo.ts';

type Started = ReturnType<typeof startApp>;

/** "path" for a whole file, and "path#1,2" for some of its hunks. */
const outline = (chapters: Chapter[]) =>
  chapters.map(({ role, files }) => [
    role,
    ...files.map(({ path, hunks }) => (hunks ? `${path}#${hunks}` : path)),
  ]);

async function expectEachHunkOnce({ client }: Started, changeId: string, chapters: Chapter[]) {
  const { files } = await client.progress.get({ changeId });
  const every = (path: string) => [...(files.find((file) => file.path === path)?.hunks.keys() ?? [])];
  const keys = (path: string, hunks = every(path)) =>
    hunks.length > 0 ? hunks.map((at) => `${path}#${at}`) : path;
  const placed = chapters.flatMap((chapter) => chapter.files.flatMap(({ path, hunks }) => keys(path, hunks)));
  expect(placed.sort()).toEqual(files.flatMap(({ path }) => keys(path)).sort());
}

async function chaptersOf(base: Files, tip: Files, subject?: string) {
  const [started, repo] = [startApp(), repoWith({ base, tip })];
  if (subject) repo.git('commit', '--amend', '-m', subject);
  const changeId = (await started.openChange(repo)).id;
  const { chapters } = await started.client.overview.analyse({ changeId });
  await expectEachHunkOnce(started, changeId, chapters);
  await expectEachHunkOnce(started, changeId, (await started.client.overview.sketch({ changeId })).chapters);
  return chapters;
}

const gap = (name: string) => Array.from({ length: 12 }, (_, at) => `${name}_${at} = ${at}\n`).join('');

describe('with no model', () => {
  test('a renamed function comes before a large file of constants, and its callers follow', async () => {
    const tax = (name: string, test: string) =>
      `export function ${name}(net: number) {\n  if (${test}) return 0;\n  return net / 5;\n}\n`;
    const cart = (name: string) =>
      `import { ${name} } from './tax.ts';\n\nexport function total() {\n  return ${name}(1);\n}\n`;
    const chapters = await chaptersOf(
      { 'tax.ts': tax('tax', 'net < 0'), 'cart.ts': cart('tax'), 'note.ts': '// a\nexport const n = 1;\n' },
      {
        'tax.ts': tax('taxOn', 'net < 0'),
        'cart.ts': cart('taxOn'),
        'colours.ts': Array.from({ length: 300 }, (_, at) => `export const c${at} = ${at};\n`).join(''),
        'tax.test.ts': cart('taxOn'),
        'note.ts': '// b\nexport const n = 1;\n',
        'README.md': '# Shop\n',
        'logo.png': Buffer.from([0, 1, 2]),
      },
    );
    expect(outline(chapters)).toEqual([
      ['core', 'tax.ts'],
      ['follows', 'cart.ts'],
      ['separate', 'colours.ts'],
      ['tests', 'tax.test.ts'],
      ['support', 'README.md'],
      ['mechanical', 'logo.png', 'note.ts'],
    ]);
    expect(chapters.map(({ title }) => title)).toEqual([
      'Renames `tax` to `taxOn`',
      'Updates the uses of `taxOn`',
      'Adds `c0` and `c1`, and 298 more definitions',
      '1 test file added',
      'Adds `README.md`',
      '1 binary file; only comments changed in 1 file',
    ]);
  });

  test('in a move, the hunk that changes behaviour comes first, and what moved unchanged last', async () => {
    const helper = 'def clamp(value):\n    if value < 0:\n        return 0\n    return value\n';
    const price = (limit: number) =>
      `def price(net):\n    if net > ${limit}:\n        return 0\n    return clamp(net)\n`;
    const chapters = await chaptersOf(
      { 'shop.py': `import os\n${gap('a')}\n\n${helper}\n\n${gap('b')}\n\n${price(1)}` },
      {
        'shop.py': `from helpers import clamp\n${gap('a')}\n\n${gap('b')}\n\n${price(2)}`,
        'helpers.py': helper,
      },
    );
    expect(outline(chapters)).toEqual([
      ['core', 'shop.py#2'],
      ['follows', 'shop.py#0'],
      ['mechanical', 'helpers.py', 'shop.py#1'],
    ]);
    expect(chapters[0]).toMatchObject({ title: 'Changes `price`', files: [{ additions: 1, deletions: 1 }] });
    expect(chapters[2]?.title).toBe('1 definition moved unchanged');
    expect(chapters.flatMap(({ files }) => files.map(({ movedLines }) => movedLines))).toEqual([
      undefined,
      undefined,
      undefined,
      4,
    ]);
  });

  test('files that pass on a new field follow its definition, and the longest new test comes first', async () => {
    const options = (more: string) => `export interface Options {\n  path: string;\n${more}}\n`;
    const sender = (name: string, more: string) =>
      `export function ${name}() {\n  return {\n    path: '',\n${more}  };\n}\n`;
    const [field, value] = ['  retryLimit: number;\n  id: number;\n', '    retryLimit: 0,\n'];
    const chapters = await chaptersOf(
      {
        'options.ts': options(''),
        'get.ts': sender('get', ''),
        'put.ts': sender('put', ''),
        'user.ts': sender('user', ''),
      },
      {
        'options.ts': options(field),
        'get.ts': sender('get', value),
        'put.ts': sender('put', value),
        'user.ts': sender('user', '    id: 0,\n'),
        'a.test.ts': 'check(1);\n',
        'b.test.ts': 'check(2);\n'.repeat(9),
      },
      'Add a retry limit',
    );
    expect(outline(chapters)).toEqual([
      ['core', 'options.ts'],
      ['follows', 'get.ts', 'put.ts'],
      ['separate', 'user.ts'],
      ['tests', 'b.test.ts', 'a.test.ts'],
    ]);
    expect(chapters[1]?.title).toBe('Uses the new `retryLimit` in 2 files');
  });

  test.each([
    ['Add a Writer', 'writer.ts'],
    ['Skip empty rows', 'rows.ts'],
  ])('under the subject "%s", the core starts with %s', async (subject, first) => {
    const user = (name: string, body: string) => `export function ${name}(text: string) {\n${body}}\n`;
    const [before, use] = ['  return text;\n', "import { write } from './writer.ts';\n"];
    const branching = `${'  if (!text) return text;\n'.repeat(7)}  return write(text);\n`;
    const chapters = await chaptersOf(
      { 'rows.ts': user('rows', before), 'head.ts': user('head', before) },
      {
        'rows.ts': use + user('rows', branching),
        'head.ts': use + user('head', '  return write(text);\n'),
        'writer.ts': user('write', before),
      },
      subject,
    );
    expect(chapters[0]?.files[0]?.path).toBe(first);
  });

  test('the settings of a tool support the code, though they are code themselves', async () => {
    const files = (value: number) => ({
      'jest.base.config.js': `export function build() {\n  if (ci) return ${value};\n}\n`,
      'app.config.ts': `export function start() {\n  return ${value};\n}\n`,
    });
    expect(outline(await chaptersOf(files(1), files(2)))).toEqual([
      ['core', 'app.config.ts'],
      ['support', 'jest.base.config.js'],
    ]);
  });

  test('a file whose code moved, with no proof that it is the same, follows it and says where it went', async () => {
    const total =
      'func Total(prices []int) int {\n\tsum := 0\n\tfor _, price := range prices {\n\t\tsum += price\n\t}\n\treturn sum\n}\n';
    const kept = `package shop\n\n${Array.from({ length: 30 }, (_, at) => `const C${at} = ${at}\n`).join('')}`;
    const chapters = await chaptersOf(
      { 'sums/sums.go': `package sums\n\n${total}`, 'shop/shop.go': kept },
      { 'sums/sums.go': null, 'shop/shop.go': `${kept}\n${total}` },
    );
    expect(outline(chapters)).toEqual([
      ['core', 'shop/shop.go'],
      ['follows', 'sums/sums.go'],
    ]);
    expect(chapters[1]?.files[0]?.note).toBe('1 definition moved to `shop.go`');
  });

  test('a lock file that only updates packages names the riskiest of them', async () => {
    const lock = (...gems: string[]) =>
      `GEM\n  remote: https://gems.example/\n  specs:\n${gems.map((gem) => `    ${gem}\n`).join('')}`;
    const chapters = await chaptersOf(
      { 'Gemfile.lock': lock('erb (6.0.1)', 'json (2.1.0)', 'rack (3.2.5)') },
      { 'Gemfile.lock': lock('erb (6.0.2)', 'json (2.2.0)', 'rack (3.2.4)') },
    );
    expect(chapters[0]?.files[0]?.note).toBe(
      'downgrades `rack` from 3.2.5 to 3.2.4, updates `erb` from 6.0.1 to 6.0.2, and 1 more package',
    );
  });

  test('a mock goes with the tests, unless the changed code uses it', async () => {
    const define = (name: string) => `export function ${name}() {\n  return 1;\n}\n`;
    const chapters = await chaptersOf(
      { 'README.md': '# Shop\n' },
      {
        'pay.ts': `import { fakeCard } from './fake-card.ts';\n\nexport const pay = () => fakeCard();\n`,
        'fake-card.ts': define('fakeCard'),
        'mock_bank.ts': define('mockBank'),
      },
    );
    expect(outline(chapters).at(-1)).toEqual(['tests', 'mock_bank.ts']);
  });

  test('a lock file names the packages that it removes, adds and takes to another major version', async () => {
    const lock = (...packages: string[]) =>
      JSON.stringify({
        lockfileVersion: 3,
        packages: Object.fromEntries(
          packages
            .map((one) => one.split('@'))
            .map(([name, version]) => [`node_modules/${name}`, { version }]),
        ),
      });
    const { client, openChange } = startApp();
    const repo = repoWith({
      base: { 'package-lock.json': lock('gone@1.0.0', 'big@1.0.0', 'small@1.0.0') },
      tip: { 'package-lock.json': lock('fresh@1.0.0', 'big@2.0.0', 'small@1.0.1') },
    });
    expect(await client.overview.analyse({ changeId: (await openChange(repo)).id })).toMatchObject({
      chapters: [{ files: [{ note: 'removes `gone`' }] }],
      risks: [
        { reasons: [{ text: 'Changes the major version of `big`' }, { text: 'Newly depends on `fresh`' }] },
      ],
    });
  });

  test.each([
    ['on one line', (version: string) => `[dependencies]\nserde = "${version}"\n`],
    ['in a table of its own', (version: string) => `[dependencies.serde]\nversion = "${version}"\n`],
  ])('a package that is updated %s heads the change, and what came along is counted', async (_, manifest) => {
    const lock = (packages: Record<string, string>) =>
      Object.entries(packages)
        .map(
          ([name, version]) =>
            `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = "registry+https://example.org/index"\n`,
        )
        .join('\n');
    const chapters = await chaptersOf(
      { 'Cargo.toml': manifest('1'), 'Cargo.lock': lock({ itoa: '1.0.0', serde: '1.0.0' }) },
      { 'Cargo.toml': manifest('2'), 'Cargo.lock': lock({ ryu: '1.0.0', serde: '2.0.0' }) },
    );
    expect(chapters.map(({ role, title }) => [role, title])).toEqual([
      ['core', 'Updates `serde` from 1.0.0 to 2.0.0'],
      ['mechanical', '1 package added, 1 removed and 1 changed (1 major version)'],
    ]);
  });
});

describe('with a model', () => {
  const key = ['sk-ant-api03-', 'Zx9Qm2'.repeat(16)].join('');
  const shop = (value: number, more: Files = {}) =>
    repoWith({
      base: { 'a.py': `x = 0\n${gap('a')}y = 0\n`, 'b.py': 'z = 0\n', 'c.py': '# one\nc = 1\n' },
      tip: {
        'a.py': `x = ${value}\n${gap('a')}y = 1\n`,
        'b.py': 'z = 1\n',
        'c.py': '# two\nc = 1\n',
        ...more,
      },
    });
  const chapter = (title: string, ...parts: string[]) => ({
    role: 'core',
    title,
    summary: `About ${title}.`,
    parts,
  });

  async function start(repo = shop(1)) {
    const started = await startWithModel();
    const input = { changeId: (await started.openChange(repo)).id };
    return { ...started, input, repo };
  }

  test('says the cost without sending, keeps the result for this version alone, and leaves proved files out', async () => {
    const started = await start();
    const { client, server, input } = started;
    expect((await client.overview.estimateNarration(input)).costUsd).toBeGreaterThan(0);
    expect(await client.overview.narration(input)).toBeNull();
    expect(server.requests).toEqual([]);

    server.reply({
      json: { summary: 'Sets them.', chapters: [chapter('y', 'F2', 'F1.2'), chapter('x', 'F1')] },
    });
    const narration = await client.overview.narrate(input);
    expect(outline(narration.chapters)).toEqual([
      ['core', 'b.py', 'a.py#1'],
      ['core', 'a.py#0'],
      ['mechanical', 'c.py'],
    ]);
    expect(narration).toMatchObject({ summary: 'Sets them.', mendedHunks: 0, unseenHunks: 0 });
    expect(narration.chapters.map(({ isNarrated }) => isNarrated)).toEqual([true, true, false]);
    expect(server.requests[0]?.text).not.toContain('# two');
    await expectEachHunkOnce(started, input.changeId, narration.chapters);

    const reopened = await started.openChange(started.repo);
    expect(await client.overview.narration({ changeId: reopened.id })).toEqual(narration);
    const newer = await started.openChange(shop(2));
    expect(await client.overview.narration({ changeId: newer.id })).toBeNull();
  });

  test('masks secrets in the code and the description, and sends nothing of a withheld file', async () => {
    const { client, server, input } = await start(
      shop(1, { 'b.py': `z = "${key}"\n`, '.env': 'PLAIN=hunter\n' }),
    );
    server.reply({ json: { summary: '', chapters: [chapter('All', 'F1', 'F2', 'F3')] } });
    const narration = await client.overview.narrate({ ...input, description: `Rotates ${key}` });
    expect(server.requests[0]?.text).toContain('Rotates');
    expect(server.requests[0]?.raw).not.toMatch(/Zx9Qm2|hunter/);
    expect(narration.unseenHunks).toBe(1);
  });

  test('mends an answer that repeats, invents and leaves out hunks, and says so', async () => {
    const { client, server, input } = await start();
    const chapters = [
      chapter('One', 'F1.1', 'F9', 'a.py'),
      chapter('Two', 'F1.1', 'F1.2'),
      chapter('Empty', 'F1.7'),
    ];
    server.reply({ json: { summary: '', chapters } });
    const narration = await client.overview.narrate(input);
    expect(narration.chapters.map(({ title }) => title).slice(0, 3)).toEqual([
      'One',
      'Two',
      'Left out by the model',
    ]);
    expect(outline(narration.chapters).slice(0, 3)).toEqual([
      ['core', 'a.py#0'],
      ['core', 'a.py#1'],
      ['separate', 'b.py'],
    ]);
    expect(narration.mendedHunks).toBe(2);
  });

  test('refuses an answer that places too little, and keeps nothing of it', async () => {
    const { client, server, input } = await start();
    server.reply({ json: { summary: 'Fine.', chapters: [chapter('One', 'F2')] } });
    expect(await problemFrom(client.overview.narrate(input))).toMatchObject({
      code: 'NARRATION_REFUSED',
      message: expect.stringContaining('only 1 of 3 hunks'),
    });
    expect(await client.overview.narration(input)).toBeNull();
  });

  test('an agent can be the model, and the estimate warns of one that is not confined', async () => {
    const [{ client, openChange }, agent] = [startApp(), faultyAgent('oneChapter')];
    await client.settings.update(agent.settings);
    const input = { changeId: (await openChange(shop(1))).id };
    expect(await client.overview.estimateNarration(input)).toMatchObject({
      isAgent: true,
      warnings: [expect.stringContaining('not confined')],
    });
    expect(agent.starts()).toEqual([]);
    expect(outline((await client.overview.narrate(input)).chapters)[0]).toEqual(['core', 'a.py']);
  });

  test('with none set up, says so', async () => {
    const { client, openChange } = startApp();
    const { id } = await openChange(shop(1));
    expect(await problemFrom(client.overview.narrate({ changeId: id }))).toMatchObject({ code: 'NO_MODEL' });
  });

  test('whatever it answers, each hunk is in exactly one chapter, or the answer is refused', () => {
    const span = { baseStart: 1, baseCount: 1, tipStart: 1, tipCount: 1 };
    const files = [0, 1, 3, 4].map((size, at) => ({
      id: `F${at + 1}`,
      note: '',
      movedLines: 0,
      hunks: [...Array(size).keys()],
      file: { path: `f${at}`, hunks: Array(size).fill({ ...span, edits: [span] }) } as never,
    }));
    const part = fc.oneof(fc.stringMatching(/^F[0-5](\.[0-5])?$/), fc.string());
    const written = fc.record({ title: fc.constantFrom('A', ' '), parts: fc.array(part, { maxLength: 12 }) });
    let accepted = 0;
    fc.assert(
      fc.property(fc.array(written, { maxLength: 6 }), (answer) => {
        let chapters: Chapter[];
        try {
          const all = answer.map((one) => ({ ...one, role: 'core' as const, summary: '' }));
          ({ chapters } = placeHunks({ summary: '', chapters: all }, files));
        } catch (error) {
          return void expect(error).toMatchObject({ code: 'NARRATION_REFUSED' });
        }
        accepted += 1;
        const entries = Object.groupBy(
          chapters.flatMap((one) => one.files),
          ({ path }) => path,
        );
        expect(entries.f0).toHaveLength(1);
        files.forEach(({ hunks }, at) =>
          expect(entries[`f${at}`]?.flatMap((entry) => entry.hunks ?? hunks).sort()).toEqual(hunks),
        );
      }),
      { seed: 11, numRuns: 400 },
    );
    expect(accepted).toBeGreaterThan(40);
  });
});
