import { expect, test } from 'vitest';
import { analyse } from '../../support/symbols.ts';

const lines = (...text: string[]) => `${text.join('\n')}\n`;
const json = (value: unknown) => JSON.stringify(value, null, 1);
const PRICE = 'export function formatPrice(cents: number) {}\n';
const WIDER = 'export function formatPrice(cents: number, unit: string) {}\n';
const caller = (module: string) => `import { formatPrice } from '${module}';\nformatPrice(5);\n`;

/** What breaks when the function in `path` gains a parameter. */
async function widen(path: string, files: object) {
  return (await analyse({ [path]: PRICE, ...files }, { [path]: WIDER })).broken();
}

test.each([
  ['beside the manifest', 'price.ts', { rootDir: '.', outDir: 'dist' }, 'workspace:*', {}],
  ['in another folder', 'code/price.ts', { rootDir: 'code', outDir: 'dist' }, '>=1.0.0', {}],
  ['with no rootDir', 'price.ts', { outDir: 'dist' }, '1.x', {}],
  [
    'behind a committed build',
    'src/price.ts',
    {},
    '^1.0.0',
    { 'money/dist/price.js': 'export function formatPrice(a) {}' },
  ],
])('a workspace package has its sources %s', async (_, source, compilerOptions, range, more) => {
  expect(
    await widen(`money/${source}`, {
      'money/package.json': json({
        name: '@shop/money',
        version: '1.2.0',
        exports: { './price': './dist/price.js' },
      }),
      'money/tsconfig.json': json({ compilerOptions }),
      'web/package.json': json({ dependencies: { '@shop/money': range } }),
      'web/cart.ts': caller('@shop/money/price'),
      ...more,
    }),
  ).toEqual(['critical web/cart.ts:2']);
});

test('rootDirs, and configDir in a shared configuration', async () => {
  const shared = {
    rootDirs: ['${configDir}/src', '${configDir}/more'],
    paths: { 'lib/*': ['${configDir}/more/*'] },
  };
  expect(
    await widen('web/more/price.ts', {
      'tsconfig.base.json': json({ compilerOptions: shared }),
      'web/tsconfig.json': json({ extends: '../tsconfig.base.json' }),
      'web/src/a.ts': caller('./price'),
      'web/src/b.ts': caller('lib/price'),
    }),
  ).toEqual(['critical web/src/a.ts:2', 'critical web/src/b.ts:2']);
});

test('an alias gives a critical only where it is configured', async () => {
  const base = { 'package.json': '{}', 'utils/price.ts': PRICE, 'pages/cart.ts': caller('~/utils/price') };
  const moveTo = async (folder: string, more = {}) => {
    const tip = { 'utils/price.ts': null, [`${folder}/utils/price.ts`]: PRICE };
    return (await analyse({ ...base, ...more }, tip)).broken();
  };
  expect(await moveTo('app')).toEqual([]);
  expect(await moveTo('client')).toEqual(['question pages/cart.ts:1', 'question pages/cart.ts:2']);
  const vite = "export default { resolve: { alias: { '~': resolve(__dirname, './src') } } };";
  const { broken } = await analyse(
    { 'vite.config.ts': vite, 'src/price.ts': PRICE, 'src/cart.ts': caller('~/price') },
    { 'src/price.ts': null },
  );
  expect(await broken()).toEqual(['critical src/cart.ts:1', 'critical src/cart.ts:2']);
});

test.each([
  [
    'a namespace over workspace members',
    'tax/src/shop/tax',
    { 'tax/pyproject.toml': '', 'api/pyproject.toml': '' },
  ],
  [
    'pytest’s pythonpath',
    'code/shop/tax',
    { 'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["code"]' },
  ],
  ['package-dir', 'code/shop/tax', { 'pyproject.toml': '[tool.setuptools]\npackage-dir = {"" = "code"}' }],
  ['setup.cfg', 'code/shop/tax', { 'setup.cfg': '[options]\npackage_dir =\n    = code\n' }],
])('Python finds %s', async (_, folder, files) => {
  const { broken } = await analyse(
    {
      ...files,
      [`${folder}/rates.py`]: 'def rate_for(country): pass\n',
      'api/src/shop/api/__init__.py': '',
      'api/src/shop/api/a.py': 'from shop.tax.rates import rate_for\nrate_for(1)\n',
      'api/src/shop/api/b.py': 'import shop.tax.rates\nshop.tax.rates.rate_for(1)\n',
    },
    { [`${folder}/rates.py`]: 'def rate_for(country, year): pass\n' },
  );
  expect(await broken()).toEqual(['critical api/src/shop/api/a.py:2', 'critical api/src/shop/api/b.py:2']);
});

test.each([
  ['a.tsx', 'export const A = () => <p title="a &b">Tax & shipping: {formatPrice(5)}</p>;'],
  ['a.ts', "orig<typeof import('./price')>(formatPrice(5));"],
  ['a.ts', "formatPrice(5);\nexport { default } from './data.json' with { type: 'json' };"],
])(
  'valid code that the grammar rejects hides no break, and is no syntax error: %s %s',
  async (path, code) => {
    const using = `import { formatPrice } from './price';\n${code}\n`;
    const { broken, findings } = await analyse({ 'price.ts': PRICE }, { 'price.ts': WIDER, [path]: using });
    expect(await broken()).toEqual([`critical ${path}:2`]);
    expect(await findings('syntax-error')).toEqual([]);
  },
);

test('Python’s type parameter defaults parse', async () => {
  const code = lines('from tax import rate', 'type P[T = int] = list[T]', 'def f[T: str = str](a=1): rate()');
  const { broken, findings } = await analyse(
    { 'tax.py': 'def rate(): pass\n' },
    { 'tax.py': 'def rate(year): pass\n', 'a.py': code },
  );
  expect(await broken()).toEqual(['critical a.py:3']);
  expect([...(await findings('syntax-error')), ...(await findings('unresolved-reference'))]).toEqual([]);
});

test('a call beside a real syntax error is asked about', async () => {
  expect(await widen('price.ts', { 'a.ts': `${caller('./price')}const a = );\n` })).toEqual([
    'question a.ts:2',
  ]);
});

test('finds users in pages, notebooks and scripts with no extension', async () => {
  const cell = (cell_type: string, ...source: string[]) => ({ cell_type, source });
  const { broken } = await analyse(
    {
      'price.ts': PRICE,
      'tax.py': 'def rate_for(country): pass\n',
      'cart.astro': lines('---', "import { formatPrice } from './price';", '---', '<p>{formatPrice(5)}</p>'),
      'page.mdx': lines(
        '# Prices',
        '',
        "import { formatPrice } from './price'",
        '',
        '```js',
        "import { formatPrice } from './price'",
        '```',
      ),
      'bin/total': lines('#!/usr/bin/env node', "require('../price').formatPrice(1);"),
      report: lines('#!/usr/bin/env python3', 'from tax import rate_for'),
      'plot.ipynb': json({
        cells: [
          cell('markdown', 'from tax import rate_for'),
          cell(
            'code',
            '%matplotlib inline\n',
            'import tax\n',
            'if True:\n',
            '    print("a")\n',
            'tax.rate_for("se")',
          ),
        ],
      }),
    },
    { 'price.ts': PRICE.replace('formatPrice', 'showPrice'), 'tax.py': 'def rate_of(country): pass\n' },
  );
  expect(await broken()).toEqual(
    ['bin/total:2', 'cart.astro:2', 'cart.astro:4', 'page.mdx:3', 'plot.ipynb:16', 'report:2'].map(
      (place) => `critical ${place}`,
    ),
  );
});

test('lists a possible user that has no parser', async () => {
  const { symbols } = await analyse(
    { 'Tax.java': 'class Tax { void rateFor() {} }', 'A.scala': 'tax.rateFor()', 'B.scala': 'other()' },
    { 'Tax.java': 'class Tax {}' },
  );
  expect(await symbols.unreadUsers()).toEqual([
    {
      path: 'A.scala',
      kind: 'excluded',
      reason: 'may use rateFor, which the change alters, but has no parser',
    },
  ]);
});

test.each([
  ['a string', `export const LOGO = '${'a'.repeat(20_000)}';`],
  ['code', 'x.y(z);'.repeat(3000)],
])('one long line of %s does not hide a file', async (_, long) => {
  const { broken } = await analyse(
    { 'price.ts': `${long}\n${PRICE}`, 'a.ts': `${caller('./price')}${long}\n` },
    { 'price.ts': `${long}\n` },
  );
  expect(await broken()).toEqual(['critical a.ts:1', 'critical a.ts:2']);
});

test('Lombok’s accessors and builder methods are uses of their field', async () => {
  const order = (field: string, annotations = '@Getter @Builder') =>
    `import lombok.*;\n${annotations} class Order { private String ${field}; private int id; }\n`;
  const base = {
    'Order.java': order('customerName'),
    'Mail.java': lines(
      'class Mail { void send(Order order) {',
      'order.getCustomerName(); order.getId();',
      'Order.builder().id(1).customerName("a").build(); } }',
    ),
  };
  const renamed = await analyse(base, { 'Order.java': order('buyerName') });
  expect(await renamed.broken()).toEqual(['critical Mail.java:2', 'critical Mail.java:3']);
  const bare = await analyse(base, { 'Order.java': order('customerName', '@Builder') });
  expect(await bare.broken()).toEqual(['critical Mail.java:2', 'critical Mail.java:2']);
});

test('Java overloads, and a field of the same name, each have their own users', async () => {
  const { symbols } = await analyse({
    'Page.java': lines(
      'class Page {',
      'String html;',
      'String html() {}',
      'void html(String text) {}',
      'void html(Writer out) {}',
      '}',
    ),
    'Use.java': lines(
      'class Use { void run(Page page, Writer out) {',
      'read(page.html);',
      'page.html();',
      'page.html("a");',
      'page.html(out);',
      'page.html(other());',
      '} }',
    ),
  });
  const users = async (line: number, column: number) =>
    (await symbols.tip.references({ path: 'Page.java', line, column })).results.map(
      (one) => `${one.line} ${one.resolution}`,
    );
  expect(await users(2, 8)).toEqual(['2 resolved']);
  expect(await users(3, 8)).toEqual(['3 resolved']);
  expect(await users(4, 6)).toEqual(['4 resolved', '6 name-only']);
  expect(await users(5, 6)).toEqual(['5 resolved', '6 name-only']);
});

test('a class keeps its built-in name, and a member that is tested for may be absent', async () => {
  const using = lines(
    "import { Job } from './job';",
    'Job.name;',
    "export function a(job: Job) { if ('retry' in job) job.retry(); }",
    'export function b(job: Job) {',
    "  if (!Object.hasOwn(job, 'retry')) return;",
    '  job.retry();',
    '}',
    'export function c(job: Job) { job.retry(); }',
    'export function d(job: Job) { return job.name; }',
  );
  const { broken } = await analyse(
    { 'job.ts': "export class Job { static name = 'a'; name = 'b'; retry() {} }\n", 'a.ts': using },
    { 'job.ts': 'export class Job {}\n' },
  );
  expect(await broken()).toEqual(['critical a.ts:8', 'critical a.ts:9']);
});
