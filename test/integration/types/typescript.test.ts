import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Symbols } from '../../../src-main/engine/code/symbols/index.ts';
import { checkTypes } from '../../../src-main/engine/code/types/index.ts';
import { DEFAULT_LIMITS } from '../../../src-main/engine/code/types/limits.ts';
import { changeOf, startApp } from '../../support/app.ts';
import { runCli } from '../../support/cli.ts';
import { connectMcp } from '../../support/mcp.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { lines, review, reviewOf, tsconfig } from './support.ts';

const SHOP = {
  'tsconfig.json': tsconfig(),
  'tax.ts': 'export function taxOf(cents: number) {\n  return cents;\n}\n',
  'cart.ts': lines("import { taxOf } from './tax';", 'taxOf(1);', 'taxOf(2);'),
};
const RETYPED = { 'tax.ts': 'export function taxOf(cents: string) {\n  return cents;\n}\n' };

test('a changed type is reported where it breaks unchanged code, under one cause, in a bare clone', async () => {
  const { result, typeErrors, places } = await reviewOf(
    repoWith({ base: SHOP, tip: RETYPED }).clone('--bare'),
  );
  expect(places).toEqual(['cart.ts:2', 'cart.ts:3']);
  expect(typeErrors[0]).toMatchObject({
    severity: 'warning',
    title: 'Argument of type `number` is not assignable to parameter of type `string`',
    body: expect.stringContaining('The change alters `taxOf` in tax.ts'),
    cause: typeErrors[1].cause,
  });
  expect(result.verdict).toBe('conditional');
});

test('old errors stay silent when shifted, edited, moved or renamed, and a second one of a kind counts', async () => {
  const wrong = (name: string) => `export const ${name}: number = '${name}';`;
  const filler = Array.from({ length: 9 }, (_, at) => `export const n${at} = ${at};`);
  const { places } = await review(
    {
      'tsconfig.json': tsconfig(),
      'a.ts': lines(wrong('shifted'), wrong('moved')),
      'edited.ts': lines(wrong('edited')),
      'old.ts': lines(wrong('renamed'), ...filler),
    },
    {
      'a.ts': lines(wrong('fresh'), wrong('shifted')),
      'b.ts': lines(wrong('moved')),
      'edited.ts': lines(wrong('reworded')),
      'old.ts': null,
      'new.ts': lines(wrong('renamed'), ...filler),
    },
  );
  expect(places).toEqual(['a.ts:1']);
});

test('an old tsconfig loads: removed options, baseUrl, absent types and an absent base', async () => {
  const old = { target: 'es3', module: 'amd', moduleResolution: 'node', baseUrl: 'src', types: ['node'] };
  const { places, result } = await review(
    {
      'tsconfig.json': `// Old\n${tsconfig({ ...old, paths: { '@/*': ['lib/*'] }, importsNotUsedAsValues: 'error' }, { extends: '@tsconfig/node10' })}`,
      'src/lib/tax.ts': SHOP['tax.ts'],
      'src/a.ts': lines("import { taxOf } from 'lib/tax';", 'taxOf(1);'),
      'src/b.ts': lines("import { taxOf } from '@/tax';", 'taxOf(1);'),
    },
    { 'src/lib/tax.ts': RETYPED['tax.ts'] },
  );
  expect([places, result.coverage.skipped]).toEqual([['src/a.ts:2', 'src/b.ts:2'], []]);
});

test('absent libraries are never blamed, and a real fault beside them is still found', async () => {
  const sound = [
    "import assert from 'node:assert';",
    "import { Component, type Props, schema, type Infer } from 'ui';",
    "import { fromLibrary } from './barrel';",
    'interface Mine extends Props { own: 1 }',
    'type Parsed = Infer<typeof schema>;',
    'class Page extends Component { override draw() { return this.props; } }',
    'const mine: Mine = { own: 1, inherited: 2 };',
    "type Some = Pick<Mine, 'inherited'>;",
    'new Page(1, 2).inherited;',
    'schema.each((item) => item.name);',
    'schema.parse<Parsed>();',
    'export function sure(name?: string) { assert(name); return name.length; }',
    "describe('it', () => expect(process.env.HOME ?? Buffer.from(__DEV__)));",
    'Error.captureStackTrace(mine);',
    'setTimeout(() => {}).unref();',
    'import.meta.env.MODE;',
    'const first = <T>(items: T[]) => items[0]; first(schema.list).name;',
  ];
  const { places } = await review(
    { ...SHOP, 'package.json': '{ "dependencies": { "ui": "1" } }', 'barrel.ts': "export * from 'ui';\n" },
    {
      'page.ts': lines(
        "import { taxOf } from './tax';",
        "taxOf('1');",
        'interface Box<T> { item: T }; const box: Box<unknown> = { item: 1, lid: 2 };',
        ...sound,
      ),
    },
  );
  expect(places).toEqual(['page.ts:2', 'page.ts:3']);
});

test('an installed library’s types count, unless the branch asks for another version', async () => {
  const manifest = (range: string) => JSON.stringify({ dependencies: { pad: range } });
  const repo = repoWith({
    base: { 'tsconfig.json': tsconfig(), 'package.json': manifest('^1.0.0'), '.gitignore': 'node_modules\n' },
    tip: { 'a.ts': lines("import { pad } from 'pad';", "pad('wide');") },
  });
  const app = startApp();
  expect((await reviewOf(repo, {}, app)).places).toEqual([]);
  repo.write({
    'node_modules/pad/package.json': '{ "name": "pad", "version": "1.2.0" }',
    'node_modules/pad/index.d.ts': 'export function pad(width: number): string;\n',
  });
  expect((await reviewOf(repo, {}, app)).places).toEqual(['a.ts:2']);
  repo.commit('Upgrade', { 'package.json': manifest('^2.0.0') });
  expect((await reviewOf(repo, {}, app)).places).toEqual([]);
  expect(existsSync(repo.path('node_modules/pad/index.d.ts'))).toBe(true);
});

test('a workspace package is read from the branch’s sources, and its users in other projects are checked', async () => {
  const { places } = await review(
    {
      'packages/tax/package.json': '{ "name": "@shop/tax", "types": "dist/index.d.ts" }',
      'tsconfig.base.json': tsconfig(),
      'scripts/uncompiled.ts': lines("import { taxOf } from '@shop/tax';", 'taxOf(1);'),
      'packages/tax/tsconfig.json': tsconfig(),
      'packages/tax/src/index.ts': SHOP['tax.ts'],
      'apps/web/tsconfig.json': tsconfig({}, { files: [], references: [{ path: './tsconfig.app.json' }] }),
      'apps/web/tsconfig.app.json': tsconfig(),
      'apps/web/cart.ts': lines("import { taxOf } from '@shop/tax';", 'taxOf(1);'),
    },
    { 'packages/tax/src/index.ts': RETYPED['tax.ts'] },
  );
  expect(places).toEqual(['apps/web/cart.ts:2']);
});

test.each([
  ['is not JSON', '{ "compilerOptions": {', /tsconfig.json would not load: '}' expected/],
  ['extends a missing file', '{ "extends": "./base.json" }', /it extends \.\/base\.json, which is missing/],
])('a project whose tsconfig %s is listed as not checked', async (_, config, reason) => {
  const { result } = await review({ ...SHOP, 'tsconfig.json': config }, RETYPED);
  expect(result).toMatchObject({ verdict: 'incomplete', typesUnchecked: true });
  expect(result.coverage.skipped).toEqual([
    { path: 'tax.ts', kind: 'failed', reason: expect.stringMatching(reason) },
  ]);
});

test('a fault that a quick rule has reported is not reported again', async () => {
  const cart = lines("import { taxOf, rate } from './tax';", 'taxOf(', '  1,', '  rate,', ');');
  const { result } = await review(
    {
      ...SHOP,
      'tax.ts': 'export const rate = 2;\nexport function taxOf(cents: number, by: number) {}\n',
      'cart.ts': cart,
    },
    { 'tax.ts': 'export function taxOf(cents: number) {}\n', 'broken.ts': 'export const a = (;\n' },
  );
  const rules = result.findings.map(({ rule }) => rule).filter((rule) => rule !== 'missing-tests');
  expect(new Set(rules)).toEqual(new Set(['broken-reference', 'syntax-error']));
});

test('plugins, mappers, the branch’s own compiler and output options do nothing, and no outside file is quoted', async () => {
  const outside = tempDir('outside');
  const marker = join(outside, 'ran');
  const program = `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');\n`;
  const secret = repoWith({ base: { 'secret.ts': "export const key = 'hunter2' as const;\n" }, tip: {} });
  const options = {
    plugins: [{ name: 'trap' }],
    generateTrace: marker,
    outDir: marker,
    tsBuildInfoFile: marker,
  };
  const repo = repoWith({
    base: SHOP,
    tip: {
      ...RETYPED,
      'tsconfig.json': tsconfig(options, { contentMappers: [{ package: 'trap', extensions: ['.trap'] }] }),
      'a.trap': '',
      'node_modules/trap/index.js': program,
      'node_modules/trap/package.json':
        '{ "typescript": { "contentMapper": { "exec": ["node", "index.js"] } } }',
      'node_modules/typescript/package.json': '{ "bin": { "tsc": "index.js" } }',
      'node_modules/typescript/index.js': program,
    },
  });
  symlinkSync(secret.path('secret.ts'), repo.path('link.ts'));
  repo.commit('Link', { 'linked.ts': lines("import { key } from './link';", 'const n: 1 = key;') });
  const { places, result } = await reviewOf(repo);
  expect(places).toEqual(['cart.ts:2', 'cart.ts:3']);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(existsSync(marker)).toBe(false);

  const leak = lines(`import { key } from ${JSON.stringify(secret.path('secret'))};`, 'const n: 1 = key;');
  repo.commit('Import it', { 'leak.ts': leak });
  const refused = JSON.stringify((await reviewOf(repo)).result);
  expect(refused).toContain('a file from outside the repository');
  expect(refused).not.toContain('hunter2');
});

test('a file that no model may see is not quoted in an error elsewhere', async () => {
  const repo = repoWith({
    base: { ...SHOP, 'customers/list.ts': "export const biggest = 'Acme' as const;\n" },
    tip: { 'a.ts': lines("import { biggest } from './customers/list';", 'const n: 1 = biggest;') },
  });
  const home = { ASSAY_HOME: tempDir('home') };
  expect((await reviewOf(repo, {}, startApp(home))).typeErrors[0].title).toContain('Acme');
  const { result } = await reviewOf(repo, {}, startApp({ ...home, ASSAY_EXCLUDED_PATHS: 'customers/' }));
  expect(JSON.stringify(result)).not.toContain('Acme');
});

async function startChecks(tip = RETYPED, base = SHOP) {
  const change = await changeOf(repoWith({ base, tip }));
  const engine = new Symbols(tempDir('home'));
  onTestFinished(() => engine.close());
  const context = { change, symbols: await engine.of(change), signal: undefined, isWithheld: () => false };
  return (limits = {}) => checkTypes(context, engine.cache, { ...DEFAULT_LIMITS, ...limits });
}

test('past a limit the files are listed as not checked, and only a finished check is cached', async () => {
  const check = await startChecks();
  const reasonPast = async (limit: object) => (await check(limit)).skipped[0].reason;
  expect(await reasonPast({ timeMs: 1 })).toMatch(/longer than its limit of 0.001 seconds/);
  expect(await reasonPast({ memoryMb: 1 })).toMatch(/more than its limit of 1 MB of memory/);
  expect(await reasonPast({ sourceMb: 0 })).toMatch(/larger than the limit of 0 MB/);
  const finished = await check();
  expect(finished.findings).toHaveLength(2);
  expect(await check({ sourceMb: 0 })).toEqual(JSON.parse(JSON.stringify(finished)));
});

test('no checker starts for a change of comments, or for code with no tsconfig', async () => {
  const commented = await startChecks({ 'tax.ts': `// In cents.\n\n${SHOP['tax.ts']}` });
  const loose = { 'tax.ts': SHOP['tax.ts'], 'cart.ts': SHOP['cart.ts'] };
  for (const check of [commented, await startChecks(RETYPED, loose as typeof SHOP)])
    expect(await check({ sourceMb: 0 })).toEqual({ findings: [], skipped: [] });
});

test('the window gets the quick rules first, and the command line and MCP can skip the checkers', async () => {
  const repo = repoWith({ base: SHOP, tip: RETYPED });
  const { client, openChange } = startApp();
  const { id: changeId } = await openChange(repo);
  expect((await client.review.static({ changeId })).verdict).toBe('pass');
  expect((await client.review.static({ changeId, types: true })).verdict).toBe('conditional');

  const cli = await runCli(['-C', repo.root, 'review', '--no-model', '--no-types']);
  expect([cli.exitCode, cli.stdout]).toEqual([0, expect.stringContaining('Types were not checked.')]);
  const mcp = await connectMcp(repo.root);
  expect(await mcp.read('static_review', { types: false })).not.toContain('type-error');
  expect(await mcp.read('static_review')).toContain('warning cart.ts:2 [type-error]');
});
