import { expect, test } from 'vitest';
import { checkKindsAgainstRuns, type Program } from '../../support/behaviour.ts';

const RUNNER = `
const results = [];
for (const folder of process.argv.slice(1))
  results.push(await import(\`./\${folder}/main.mjs\`).then(({ result }) => JSON.stringify(result), (error) => \`failed: \${error.name}\`));
console.log(JSON.stringify(results));`;

const program: Program = {
  extension: '.mjs',
  comment: '//',
  fixed: {
    lib: 'export const trace = [];\nexport const log = (value) => trace.push(value);\nexport const scale = (n) => n * 2;\n',
    other: 'export const scale = (n) => n * 3;\n',
    main: "import { trace } from './lib.mjs';\nimport { run } from './a.mjs';\nimport { own } from './b.mjs';\nexport const result = [run(), own(), trace];\n",
  },
  a: [
    { name: 'LIMIT_NUMBER', text: 'export const LIMIT_NUMBER = 3' },
    { text: 'let count = 0;' },
    {
      name: 'price_NUMBER',
      uses: ['scale'],
      text: 'export function price_NUMBER(n) {\n  if (n < 0) return -1\n  return scale(n) + 1\n}',
    },
    {
      name: 'bump_NUMBER',
      text: 'export function bump_NUMBER() {\n  let step = 1\n  count\n  ++step\n  count += step\n  return count\n}',
    },
    {
      name: 'label_NUMBER',
      text: "export const label_NUMBER = (n) => `${n} of\n  all` + ' items, sold' + /a b/.source",
    },
    { name: 'where_NUMBER', text: 'export function where_NUMBER() {\n  return import.meta.url.slice(-5)\n}' },
    {
      name: 'Cart_NUMBER',
      text: 'export class Cart_NUMBER {\n  items = [1, , 2];\n  size() {\n    return this.items.length\n  }\n  async last() {}\n}',
    },
    { text: "log('first ' + label_NUMBER(1));" },
    { name: 'twice_NUMBER', uses: ['LIMIT_NUMBER'], text: 'export const twice_NUMBER = LIMIT_NUMBER * 2;' },
    { name: 'stamp_NUMBER', uses: ['log'], text: "export const stamp_NUMBER = log('stamp');" },
    { name: 'name_NUMBER', text: 'export function name_NUMBER() {\n  return String(4)\n}' },
    { text: ';[1, 2].forEach(log)' },
    {
      text: 'export function run() {\n  const cart = new Cart_NUMBER()\n  return [price_NUMBER(2), bump_NUMBER(), where_NUMBER(), cart.size(), typeof cart.last(), twice_NUMBER, stamp_NUMBER, name_NUMBER(), count]\n}',
    },
  ],
  b: [
    { text: "const String = () => 'own';" },
    { text: "trace.push('b');" },
    { text: 'export function own() {\n  return String()\n}' },
  ],
  importOf: (name, module) => `import { ${name} } from './${module}.mjs';`,
  insertions: [' /* Note. */ ', '/*\n*/', ' // Note.\n', ';', ','],
  runner: [process.execPath, '--input-type=module', '--eval', RUNNER],
};

test('no edit that changes what a JavaScript program does is called moved, comments or formatting', async () => {
  const tally = await checkKindsAgainstRuns(program, {
    seed: 7,
    numRuns: 150,
  });
  expect(tally.changesBehaviour).toBeGreaterThan(30);
  for (const kind of ['moved', 'comments', 'formatting']) expect(tally[kind], kind).toBeGreaterThan(8);
}, 120_000);
