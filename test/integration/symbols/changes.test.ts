import { describe, expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { analyse } from '../../support/symbols.ts';

const lines = (...text: string[]) => `${text.join('\n')}\n`;
const fn = (name: string, body: string, parameters = '') =>
  lines(`export function ${name}(${parameters}) {`, `  ${body}`, '}');

describe('the structural diff', () => {
  test('tells each kind of change apart', async () => {
    const { symbols, changes } = await analyse(
      {
        'a.ts': `import { x } from './x';\n${fn('kept', 'a();')}${fn('gone', 'b();')}${fn('old', 'c();')}${fn('mover', 'd();')}${fn('wider', 'e();')}${fn('edited', 'f();')}`,
        'b.ts': 'export class Store {\n  save() { return 1; }\n}\n',
      },
      {
        'a.ts': `import { y } from './x';\n${fn('kept', 'a();')}${fn('fresh', 'c();')}${fn('wider', 'e();', 'n')}${fn('edited', 'g();')}`,
        'b.ts': `export class Store {\n  save() { return 2; }\n}\n${fn('mover', 'd();')}export class Cart {\n  add() {}\n}\n`,
        'notes.txt': 'text',
      },
    );
    expect((await changes()).sort()).toEqual([
      'added Cart',
      'body Store.save',
      'body edited',
      'moved mover',
      'removed gone',
      'renamed fresh',
      'signature wider',
    ]);
    const { files, skipped } = await symbols.diff();
    expect(files[0]).toMatchObject({
      importsAdded: [{ module: './x', name: 'y' }],
      importsDropped: [{ name: 'x' }],
    });
    expect(skipped).toEqual([{ path: 'notes.txt', kind: 'excluded', reason: 'no parser for its symbols' }]);
  });

  test('sees no change in formatting', async () => {
    const before = "export function f(a,b){return g('x',[a,b],n=>n)}\ntype T='a'|'b'\nclass C{m(){}}\n";
    const after = lines(
      '/** Does. */',
      'export function f(',
      '  a,',
      '  b,',
      ') {',
      '  return (g("x", [a, b,], (n) => n)); // why',
      '}',
      'type T =',
      '  | "a"',
      '  | "b";',
      'class C {',
      '  m( ) {',
      '  }',
      '}',
    );
    expect(await (await analyse({ 'a.ts': before }, { 'a.ts': after })).changes()).toEqual([]);
  });

  test.each([
    ['(a + b) * c', 'a + b * c'],
    ['a++', '++a'],
    ['a < b', 'a <= b'],
    ["'a b'", "'ab'"],
    ['`a${b}`', '`c${b}`'],
    ['f(a)(b)', 'f(a, b)'],
  ])('sees a change from %s to %s', async (before, after) => {
    expect(await (await analyse({ 'a.ts': fn('f', before) }, { 'a.ts': fn('f', after) })).changes()).toEqual([
      'body f',
    ]);
  });

  test('follows a renamed class whose members changed too', async () => {
    const store = (name: string, value: number) =>
      lines(`class ${name} {`, '  a() {}', '  b() {}', '  c() {}', `  d() { return ${value}; }`, '}');
    expect(
      await (await analyse({ 'a.ts': store('Store', 1) }, { 'a.ts': store('Shelf', 2) })).changes(),
    ).toEqual(['renamed Shelf', 'body Shelf.d']);
  });
});

describe('impact', () => {
  const store = (value: number) => `export class Store {\n  save() { return ${value}; }\n}\n`;
  const base = {
    'store.ts': store(1),
    'cart.ts': lines(
      "import { Store } from './store';",
      'export class Cart {',
      '  store = new Store();',
      '  save() { this.store.save(); }',
      '}',
    ),
    'cart.test.ts': lines("import { Cart } from './cart';", "test('saves', () => new Cart().save());"),
    'leaf.ts': fn('leaf', '1;'),
  };

  test('has direct and transitive users, and the tests among them', async () => {
    const { symbols } = await analyse(base, { 'store.ts': store(2) });
    const impact = await symbols.impact((await symbols.diff()).files[0].changes[0].id);
    expect(impact).toMatchObject({ side: 'tip', tests: ['cart.test.ts'], truncated: false });
    expect(impact.users).toMatchObject([
      {
        depth: 1,
        via: null,
        symbol: { container: 'Cart', name: 'save' },
        resolution: 'resolved',
        inDiff: false,
      },
      { depth: 2, via: impact.users[0].id, symbol: null, isTest: true },
    ]);
    await expect(symbols.impact('nothing')).rejects.toMatchObject({ code: 'SYMBOL_NOT_FOUND' });
  });

  test('orders files by blast radius', async () => {
    const { symbols } = await analyse(base, { 'store.ts': store(2), 'leaf.ts': fn('leaf', '2;') });
    expect(await symbols.blastRadius()).toEqual([
      { path: 'store.ts', uses: 1, files: 1, filesOutsideDiff: 1 },
      { path: 'leaf.ts', uses: 0, files: 0, filesOutsideDiff: 0 },
    ]);
    expect(await symbols.outsideUses()).toMatchObject([
      { uses: [{ path: 'cart.ts', line: 4, within: 'Cart.save' }] },
    ]);
  });

  test('missing-tests names only public behaviour that no test reaches', async () => {
    const leaf = `${fn('leaf', '2;')}function hidden() { return 1; }\n`;
    const { findings } = await analyse(base, { 'store.ts': store(2), 'leaf.ts': leaf });
    expect(await findings('missing-tests')).toMatchObject([
      { severity: 'suggestion', path: 'leaf.ts', title: 'No test reaches `leaf`' },
    ]);
  });

  test('missing-tests follows users that a test does name', async () => {
    const files = {
      'a.ts': fn('inner', '1;'),
      'b.ts': `import { inner } from './a';\n${fn('outer', 'inner();')}`,
      'b.test.ts': 'outer();',
    };
    expect(await (await analyse(files, { 'a.ts': fn('inner', '2;') })).findings('missing-tests')).toEqual([]);
  });
});

test('a broken reference names the change', async () => {
  const user = lines("import { load, save } from './a';", 'save(1);');
  const { findings } = await analyse(
    { 'a.ts': fn('load', 'read();') + fn('save', '', 'id'), 'b.ts': user },
    { 'a.ts': fn('fetchAll', 'read();') + fn('save', '', 'id, db') },
  );
  expect((await findings('broken-reference')).map(({ title, body }) => `${title}. ${body}`)).toEqual([
    '`load` was renamed to `fetchAll`, but the old name is still used here. The change renames `load` to `fetchAll` (a.ts:1). Use the new name.',
    'This call no longer fits `save`. The change turns `export function save(id)` into `export function save(id, db)` (a.ts:4), and this call passes nothing for `db`.',
  ]);
});

test('a folder that became a link breaks nothing', async () => {
  const repo = repoWith({
    base: { 'lib/a.ts': fn('load', ''), 'b.ts': "import { load } from './lib/a';" },
    tip: { lib: null },
  });
  const blob = repo.git('rev-parse', 'HEAD:b.ts');
  repo.git('update-index', '--add', '--cacheinfo', `120000,${blob},lib`);
  repo.git('commit', '--quiet', '--message', 'Link the library');
  const { client, openChange } = startApp();
  const review = async (branch: string) =>
    client.review.static({ changeId: (await openChange(repo, { branch })).id });
  expect((await review('feat~1')).findings).toMatchObject([{ rule: 'broken-reference' }]);
  expect((await review('feat')).findings).toEqual([]);
});

test('syntax-error asks only about a file that parsed before', async () => {
  const { findings } = await analyse(
    { 'was-clean.py': 'a = 1\n', 'was-broken.py': 'def (:\n' },
    { 'was-clean.py': 'a = 1\nb = = 2\n', 'was-broken.py': 'def ((:\n', 'fixtures/new.py': 'def (:\n' },
  );
  expect(await findings('syntax-error')).toMatchObject([
    { severity: 'question', path: 'was-clean.py', line: 2 },
  ]);
});
