import { expect, test } from 'vitest';
import type { Files } from '../../support/repo.ts';
import { analyse } from '../../support/symbols.ts';

async function undeclared(base: Files, tip: Files) {
  const findings = await (await analyse(base, tip)).findings('undeclared-dependency');
  return findings.map(({ severity, path, line, quote }) => `${severity} ${path}:${line} ${quote}`);
}

const MANIFESTS = {
  'package.json': JSON.stringify({
    name: 'shop',
    dependencies: { zod: '^4' },
    devDependencies: { '@types/estree': '1' },
  }),
  'pyproject.toml':
    '[project]\nname = "shop"\ndescription = "Makes requests"\ndependencies = ["Flask>=3", "PyYAML", "pillow", "python-dateutil"]\n',
  'requirements/dev.txt': 'django-cors-headers==4.0  # not requests\n',
  'go.mod': 'module example.com/shop\n\nrequire (\n\texample.com/lib v1.0.0\n)\n',
  'Cargo.toml':
    '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nserde-json = "1"\nfast = { package = "quick", version = "1" }\n',
};

test('a new import that no manifest declares is a warning', async () => {
  expect(
    await undeclared(MANIFESTS, {
      'a.ts': "// @ts-ignore\nimport pad from 'left-pad/fast';\nconst { x } = require('@scope/thing');\n",
      'a.py': 'import os\nfrom requests.auth import Basic\n',
      'a.go': 'package shop\n\nimport "example.com/lib/v2"\n',
      'src/lib.rs': 'use rand::Rng;\n',
    }),
  ).toEqual([
    'warning a.ts:2 left-pad',
    'warning a.ts:3 @scope/thing',
    'warning a.py:2 requests',
    'warning a.go:3 example.com/lib/v2',
    'warning src/lib.rs:1 rand',
  ]);
});

test('what is declared, built in, local, aliased or optional is silent', async () => {
  const imports = (...names: string[]) => names.map((name) => `import '${name}';\n`).join('');
  expect(
    await undeclared(MANIFESTS, {
      'packages/ui/package.json': '{ "name": "@shop/ui", "peerDependencies": { "react": "*" } }',
      'packages/ui/index.ts': imports('react', 'zod/mini'),
      'vite.config.ts': "export default { resolve: { alias: { '@parts': './src/widgets' } } };\n",
      'types.d.ts': "declare module 'made-by-plugin';\n",
      'src/utils/money.ts': '',
      'src/a.ts':
        imports('fs/promises', 'node:test', 'estree', '@shop/ui', '$app/state', 'virtual:icons', '@/gone') +
        imports('@parts/button', 'made-by-plugin', 'utils/money', 'vscode') +
        "try { require('fsevents'); } catch {}\n",
      'tools/helpers.py': '',
      'a.py':
        'import tomllib, flask, yaml, helpers, corsheaders\nfrom PIL import Image\nfrom dateutil import tz\nfrom __future__ import annotations\ntry:\n    import ujson\nexcept ImportError:\n    pass\n',
      'a.go':
        'package shop\n\nimport (\n\t"net/http"\n\t"example.com/lib/sub"\n\t"example.com/shop/gone"\n)\n',
      'src/lib.rs':
        'mod cart { pub struct Cart; }\nuse cart::Cart;\nuse std::fmt;\nuse serde_json::Value;\nuse fast::Thing;\n',
      'test/fixtures/a.js': imports('anything'),
    }),
  ).toEqual([]);
});

test('with no manifest, or where the base imports it too, the change is not to blame', async () => {
  const base = {
    'pyproject.toml': '[tool.ruff]\nline-length = 99\n',
    'package.json': '{}',
    'a.ts': "import 'old';\n",
  };
  expect(await undeclared(base, { 'a.py': 'import requests\n', 'b.ts': "import 'old';\n" })).toEqual([]);
});

test('a package that another one installs, or that is loaded on demand, is a suggestion', async () => {
  const lock = JSON.stringify({ packages: { 'node_modules/ms': { version: '2.0.0' } } });
  expect(
    await undeclared(
      { ...MANIFESTS, 'package-lock.json': lock },
      { 'a.ts': "import 'ms';\n", 'a.py': 'import werkzeug\ndef plot():\n    import seaborn\n' },
    ),
  ).toEqual(['suggestion a.ts:1 ms', 'suggestion a.py:1 werkzeug', 'suggestion a.py:3 seaborn']);
});

test('removing a declaration is reported where the package is still imported, with one cause', async () => {
  const base = { ...MANIFESTS, 'a.ts': "import 'zod';\n", 'b.ts': "import 'zod';\n" };
  const findings = await (await analyse(base, { 'package.json': '{}' })).findings('undeclared-dependency');
  const title = '`zod` is still imported, but is no longer a declared dependency';
  expect(findings).toMatchObject([
    { path: 'a.ts', title, cause: expect.any(String) },
    { path: 'b.ts', title, cause: findings[0].cause },
  ]);
});
