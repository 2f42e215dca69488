import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { lines, reviewOf } from './support.ts';

// Pyright takes seconds to start, so each test covers several cases.

const tax = (type: string) => lines(`def tax_of(cents: ${type}) -> int:`, '    return 1');

test('new errors are found inside and outside the diff, and old ones, guesses and absent libraries are not', async () => {
  const sound = [
    'import requests, typing',
    'from absent import Base',
    'class Page(Base):',
    '    def draw(self) -> typing.Any:',
    '        return self.inherited, requests.newer_than_any_stub()',
    'class Mixin:',
    '    def show(self):',
    '        return self.draw()',
    'def later(flag):',
    "    value = None if flag else 'text'",
    '    tax_of.calls = 1',
    '    try:',
    '        typing.not_yet',
    '    except AttributeError:',
    '        pass',
    '    return value.upper(), tax_of(value), tax_of(1)  # type: ignore',
    'def maybe(flag):',
    "    return tax_of(None if flag else 'text')",
  ];
  const repo = repoWith({
    base: {
      'src/shop/__init__.py': '',
      'src/shop/typing.py': '',
      'src/shop/tax.py': tax('int'),
      'tests/test_tax.py': lines('from shop.tax import tax_of', 'tax_of(1)', "old: int = 'wrong'"),
    },
    tip: {
      'src/shop/tax.py': tax('str'),
      'node_map.py': lines('import os', 'os.pth'),
      'src/shop/cart_pb2.py': lines('globals().update(Cart=1)', 'Cart'),
      'src/shop/till.py': lines('from shop.cart_pb2 import Cart'),
      'src/shop/page.py': lines('from .tax import tax_of', "tax_of('1').uper()", 'tax_of(2)', ...sound),
    },
  });
  const { places, typeErrors } = await reviewOf(repo.clone('--bare'));
  expect(places).toEqual([
    'node_map.py:2',
    'src/shop/page.py:2',
    'src/shop/page.py:3',
    'tests/test_tax.py:2',
  ]);
  expect(typeErrors[3]).toMatchObject({ severity: 'warning', cause: typeErrors[2].cause });
});

test('a virtual environment’s libraries are read, and no interpreter, hook or configuration of the branch is used', async () => {
  const marker = join(tempDir('outside'), 'ran');
  const interpreter = `#!/bin/sh\necho > '${marker}'\n`;
  const hook = `import os; open(${JSON.stringify(marker)}, 'w')\n`;
  const site = '.venv/lib/python3.11/site-packages';
  const programs = ['.venv/bin/python', '.venv/bin/python3', 'python', 'python3'];
  const repo = repoWith({
    base: { 'pyproject.toml': '[tool.pyright]\nignore = ["**"]\npythonPath = "./python"\n' },
    tip: {
      ...Object.fromEntries(programs.map((path) => [path, interpreter])),
      'pyrightconfig.json': '{ "venvPath": ".", "venv": ".venv", "typeCheckingMode": "off" }',
      'mypy.ini': '[mypy]\nplugins = sitecustomize\n',
      'sitecustomize.py': hook,
      '.venv/pyvenv.cfg': 'home = ./\n',
      [`${site}/hook.pth`]: hook,
      [`${site}/taxes/__init__.py`]: tax('int'),
      'cart.py': lines('from taxes import tax_of', "tax_of('1')"),
    },
  });
  for (const path of programs) chmodSync(repo.path(path), 0o755);
  repo.commit('Make them executable');
  // As in a shell where the environment has been activated.
  vi.stubEnv('PATH', [repo.path('.venv/bin'), process.env.PATH].join(delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await reviewOf(repo)).places).toEqual(['cart.py:2']);
  expect(existsSync(marker)).toBe(false);
});

test('an error after a lone carriage return is placed on the line that git counts', async () => {
  const { places } = await reviewOf(
    repoWith({
      base: { 'a.py': '# One\r', 'b.py': 'a = 1\r\n' },
      tip: { 'a.py': "# One\rb = 2\rc: int = 'wrong'\r", 'b.py': "a = 1\r\r\nc: int = 'wrong'\r\nd = 1\r\n" },
    }),
  );
  expect(places).toEqual(['a.py:1', 'b.py:2']);
});
