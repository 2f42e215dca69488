import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readingOrder } from '../../src-main/engine/overview/reading-order.ts';
import { startApp } from '../support/app.ts';
import { repoWith, type Files } from '../support/repo.ts';

async function overviewOf(base: Files, tip: Files) {
  const { client, openChange } = startApp();
  const changeId = (await openChange(repoWith({ base, tip }))).id;
  const analysis = await client.overview.analyse({ changeId });
  return {
    ...analysis,
    paths: analysis.order.map(({ path }) => path),
    sketch: () => client.overview.sketch({ changeId }),
    reasonsFor: (file: string) =>
      analysis.risks.find(({ path }) => path === file)?.reasons.map(({ text }) => text),
  };
}

const caller = (name: string, used: string, from: string, args = '') =>
  `import { ${used} } from '${from}';\n\nexport function ${name}() {\n  return ${used}(${args});\n}\n`;

describe('the reading order', () => {
  test('puts definitions before users, tests after the code, and docs last', async () => {
    const { paths, order, folded, sketch } = await overviewOf(
      { 'README.md': '# Shop\n' },
      {
        'README.md': '# A shop\n',
        'config.yml': 'rate: 20\n',
        'package-lock.json': '{}\n',
        'src/app.ts': caller('main', 'total', './invoice.ts'),
        'src/invoice.ts': caller('total', 'taxOn', './tax.ts'),
        'src/tax.ts': 'export function taxOn() {\n  return 20;\n}\n',
        'test/billing.test.ts': caller('check', 'total', '../src/invoice.ts'),
        'test/tax.test.ts': caller('check', 'taxOn', '../src/tax.ts'),
      },
    );
    expect(paths).toEqual([
      'src/tax.ts',
      'src/invoice.ts',
      'src/app.ts',
      'test/tax.test.ts',
      'test/billing.test.ts',
      'config.yml',
      'README.md',
    ]);
    expect(order[4]).toMatchObject({ role: 'test', tests: 'src/invoice.ts' });
    expect(order[2]).toMatchObject({ uses: ['src/invoice.ts'], cycle: [] });
    expect(folded).toEqual([{ path: 'package-lock.json', reason: 'lock file' }]);
    expect((await sketch()).order.map(({ path }) => path).sort()).toEqual(paths.toSorted());
  });

  test('follows Python imports, and names a cycle', async () => {
    const { order } = await overviewOf(
      { 'README.md': '# Shop\n' },
      {
        'a.py': 'import b\n\ndef ping():\n    return b.pong() + b.pong()\n',
        'b.py': 'import a\n\ndef pong():\n    return a.ping()\n',
      },
    );
    expect(order).toMatchObject([
      { path: 'b.py', cycle: ['a.py'] },
      { path: 'a.py', cycle: [] },
    ]);
  });

  test('a file that only calls itself generated is not folded away', async () => {
    const { paths } = await overviewOf(
      { 'pay.ts': 'export const fee = 1;\n' },
      { 'pay.ts': '// @generated DO NOT EDIT\nexport const fee = 100;\n' },
    );
    expect(paths).toEqual(['pay.ts']);
  });

  test('for any graph, lists each file once, and after all that it uses outside a cycle', () => {
    const files = Array.from({ length: 9 }, (_, index) => `f${index}.ts`);
    const file = fc.constantFrom(...files);
    fc.assert(
      fc.property(fc.array(fc.tuple(file, file), { maxLength: 16 }), (edges) => {
        const usedBy = (user: string) => edges.filter(([from]) => from === user).map(([, to]) => to);
        const reachedFrom = (start: string) => {
          const reached = new Set([start]);
          for (const path of reached) for (const used of usedBy(path)) reached.add(used);
          return reached;
        };
        const graph = new Map(files.map((path) => [path, new Map(usedBy(path).map((used) => [used, 1]))]));
        const paths = readingOrder(files, graph).map(({ path }) => path);
        expect(paths.toSorted()).toEqual(files);
        for (const [user, used] of edges.filter(([from, to]) => !reachedFrom(to).has(from)))
          expect(paths.indexOf(used)).toBeLessThan(paths.indexOf(user));
      }),
      { seed: 7 },
    );
  });

  test('copes with a chain of 10,000 files', () => {
    const files = Array.from({ length: 10_000 }, (_, index) => `f${index}.ts`);
    const graph = new Map(
      files.slice(0, -1).map((path, index) => [path, new Map([[`f${index + 1}.ts`, 1]])]),
    );
    expect(readingOrder(files, graph).map(({ path }) => path)).toEqual(files.toReversed());
  });
});

describe('risks and impact', () => {
  const base = {
    'tax.ts': 'export function taxOn(net: number) {\n  return net / 5;\n}\n',
    'round.ts': 'export function round() {\n  return 1;\n}\n',
    'invoice.ts': caller('total', 'taxOn', './tax.ts', '1'),
    'cart.ts': caller('price', 'round', './round.ts'),
    'old.test.ts': 'export const covered = true;\n',
  };

  test('a break outranks a change of body, and each names its users', async () => {
    const { impact, reasonsFor, symbolCounts } = await overviewOf(base, {
      'tax.ts': 'export function taxOn(net: number, rate: number) {\n  return net * rate;\n}\n',
      'round.ts': 'export function round() {\n  return 2;\n}\n',
    });
    expect(symbolCounts).toEqual({ signature: 1, body: 1 });
    expect(impact).toMatchObject([
      {
        name: 'taxOn',
        brokenCount: 1,
        users: [{ name: 'total', path: 'invoice.ts', line: 4, link: 'broken' }],
      },
      { name: 'round', brokenCount: 0, users: [{ name: 'price', link: 'resolved', inDiff: false }] },
    ]);
    expect(reasonsFor('tax.ts')?.[0]).toBe('Breaks 1 user of `taxOn`');
    expect(reasonsFor('round.ts')).toEqual(['`round` is used outside the change, in `cart.ts`']);
  });

  test('a deleted file leads to its base, and its users are broken', async () => {
    const { impact, reasonsFor } = await overviewOf(base, { 'round.ts': null });
    expect(impact).toMatchObject([
      { path: 'round.ts', side: 'base', change: 'removed', users: [{ path: 'cart.ts', link: 'broken' }] },
    ]);
    expect(reasonsFor('round.ts')).toEqual([expect.stringMatching(/^Breaks 1 user/)]);
  });

  test('lost error handling is a risk, and size is none', async () => {
    const { risks } = await overviewOf(
      {
        'pay.ts':
          'export function pay(sum: number) {\n  if (sum < 0)\n    throw new Error();\n  return sum;\n}\n',
      },
      {
        'pay.ts': 'export function pay(sum: number) {\n  return sum;\n}\n',
        'table.ts': `export const table = [\n${'  1,\n'.repeat(900)}];\n`,
      },
    );
    expect(risks).toMatchObject([
      { path: 'pay.ts', reasons: [{ text: 'Removes 1 line of error handling' }] },
    ]);
  });

  test('names what no parser follows, and nothing about an ordinary file', async () => {
    const { risks } = await overviewOf(base, {
      '.github/workflows/ci.yml': 'on: push\n',
      'db/migrations/002.sql': 'drop table users;\n',
      'old.test.ts': null,
      'author.ts': 'export const name = 1;\n',
    });
    expect(risks.map(({ path, reasons }) => [path, reasons[0]?.text])).toEqual([
      ['.github/workflows/ci.yml', 'Changes what CI runs'],
      ['db/migrations/002.sql', 'A data migration, which is hard to take back'],
      ['old.test.ts', 'Deletes a test file'],
    ]);
  });
});
