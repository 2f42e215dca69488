import { expect, test } from 'vitest';
import { analyse } from '../../support/symbols.ts';

// Past these sizes, searches go through indexes rather than scans.
const COUNT = 120;
const numbers = Array.from({ length: COUNT }, (_, index) => index);

test('a change that disturbs many names finds the uses of each, and no others', async () => {
  const library = (kept) =>
    numbers
      .filter(kept)
      .map((n) => `def load_${n}():\n    return ${n}\n`)
      .join('');
  const users = {
    ...Object.fromEntries(numbers.map((n) => [`user_${n}.py`, `import lib\nlib.load_${n}()\n`])),
    'all.py': `import lib\n${numbers.map((n) => `lib.load_${n}()\n`).join('')}`,
  };
  const isKept = (n) => n % 4 === 0;
  const { symbols } = await analyse(
    { ...users, 'lib.py': library(() => true) },
    { ...users, 'lib.py': library(isKept) },
  );
  const expected = numbers.filter((n) => !isKept(n)).flatMap((n) => [`user_${n}.py:2`, `all.py:${n + 2}`]);
  expect((await symbols.breaks()).map(({ path, line }) => `${path}:${line}`).sort()).toEqual(expected.sort());
});

test('a name that is missing only on the way round a circle of `*` exports is found from its other side', async () => {
  const modules = {
    'a.ts': "export * from './b';\nexport * from './c';\n",
    'b.ts': "export * from './a';\n",
    'c.ts': 'export const size = 1;\n',
  };
  const user = "import { size } from './a';\nimport { size as same, absent } from './b';\n";
  const { symbols } = await analyse(modules, { ...modules, 'user.ts': user });
  expect((await symbols.unresolved(() => true)).map(({ name }) => name)).toEqual(['absent']);
});
