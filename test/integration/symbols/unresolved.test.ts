import { expect, test } from 'vitest';
import { analyse } from '../../support/symbols.ts';

const lines = (...text: string[]) => `${text.join('\n')}\n`;

async function unresolved(base, tip) {
  const { findings } = await analyse(base, tip);
  return (await findings('unresolved-reference')).map(
    ({ severity, path, line, title }) => `${severity} ${path}:${line} ${title}`,
  );
}

test('TypeScript: a missing file, export, function and method are each reported once', async () => {
  const base = { 'store.ts': 'export class Store { save() {} }\nexport function helper() {}\n' };
  const main = lines(
    "import { load, parse } from './loader.ts';",
    "import { Store, open } from './store.ts';",
    'load(); parse(); open().close();',
    'formatPrice(1); formatPrice(2).trim();',
    'new Store().flush();',
    'export const run = helper;',
  );
  expect(await unresolved(base, { 'main.ts': main })).toEqual([
    'critical main.ts:1 `./loader.ts` is imported, but does not exist',
    'critical main.ts:2 `./store.ts` has no `open`',
    'critical main.ts:4 `formatPrice` is not defined',
    'critical main.ts:5 `Store` has no `flush`',
    'question main.ts:6 `helper` is not defined',
  ]);
});

test.each([
  ['a library', {}, "import { a } from 'left-pad';\na();"],
  ['a file that git ignores', { '.gitignore': 'build/\n' }, "import './build/table.js';"],
  ['a source file that git ignores', { '.gitignore': 'table.ts\n' }, "import './table.js';"],
  [
    'a method of the string in an enum',
    { 'b.ts': "export enum Mode { On = 'on' }\n" },
    "import { Mode } from './b.ts';\nexport const shout = (mode: Mode) => mode.toUpperCase();",
  ],
  [
    'a name that a package adds in an entry beside its src folder',
    {
      'core/package.json': '{"name":"core","main":"dist/index.js"}',
      'core/tsconfig.json': '{"compilerOptions":{"outDir":"dist"}}',
      'core/index.ts': "export * from './src/index.js';\nexport function extra() {}\n",
      'core/src/index.ts': 'export function inner() {}\n',
    },
    "import { extra, inner } from 'core';\nextra(inner);",
  ],
  [
    'a type that a comment defines',
    { 'b.js': '/** @typedef {{ id: string }} Order */\nexport const orders = [];\n' },
    "import type { Order } from './b.js';",
  ],
  [
    'a name that only a package’s build for browsers lacks',
    {
      'core/package.json': '{"name":"core","exports":{"browser":"./web.ts","default":"./main.ts"}}',
      'core/web.ts': 'export function show() {}\n',
      'core/main.ts': 'export function load() {}\n',
    },
    "import { load } from 'core';",
  ],
  [
    'a file in a bundler’s public folder',
    { 'tsconfig.json': '{"compilerOptions":{"baseUrl":"."}}', 'public/logos/a.png': '' },
    "import logo from '/logos/a.png';",
  ],
  ['a file with a generated name', {}, "import type { Load } from './$types';"],
  ['a global of some runtime', {}, 'export {};\nimportScripts(structuredClone(1));'],
  ['a global that the file declares', {}, '/* global track */\nexport {};\ntrack();'],
  ['a global that another file sets', { 'b.js': 'globalThis.track = () => {};' }, 'export {};\ntrack();'],
  ['an auto-import', { 'package.json': '{"devDependencies":{"nuxt":"4"}}' }, 'export {};\nuseFetch();'],
  ['a name that the base already uses', { 'b.ts': 'export {};\ntrack();' }, 'export {};\ntrack();'],
  ['a module that the base already imports', { 'b.ts': "import './env.ts';" }, "import './env.ts';"],
  ['an expected error', {}, 'export {};\n// @ts-expect-error\ntrack();'],
  ['a UMD module', { 'u.js': '(function (e) { e.go = 1; })(this);' }, "import { go } from './u.js';"],
])('TypeScript: stays silent on %s', async (_, base, code) => {
  expect(await unresolved({ 'keep.txt': '', ...base }, { 'a.ts': `${code}\n` })).toEqual([]);
});

test('a guessed alias, and a call in a script that is no module, are only questions', async () => {
  const tip = { 'a.ts': "import '@/nothing';\n", 'page.js': 'track();\n' };
  expect(await unresolved({ 'keep.txt': '' }, tip)).toEqual([
    'question a.ts:1 `@/nothing` is imported, but does not exist',
    'question page.js:1 `track` is not defined',
  ]);
});

test('what the change removed is a broken reference, and not reported again', async () => {
  const { findings, broken } = await analyse(
    { 'a.ts': 'export function old() {}\n', 'b.ts': 'export const b = 1;\n' },
    {
      'a.ts': 'export const a = 1;\n',
      'b.ts': null,
      'c.ts': "import { old } from './a.ts';\nimport './b.ts';\n",
    },
  );
  expect(await broken()).toEqual(['critical c.ts:1', 'critical c.ts:2']);
  expect(await findings('unresolved-reference')).toEqual([]);
});

test('Python', async () => {
  const base = { 'shop/__init__.py': '', 'shop/tax.py': 'def rate(): pass\n', '.gitignore': '_build.py\n' };
  const main = lines(
    'from shop.cart import total',
    'from shop.tax import rate, rates',
    'from shop import tax, _build',
    'import requests',
    'try:',
    '    from shop import speedups',
    'except ImportError:',
    '    pass',
    'class Till:',
    '    def run(self):',
    '        tax.lookup(total, rates, requests.get, len([]))',
    '        self.ring_up(rounded(1))',
    'def test_it(plugin_fixture): plugin_fixture.go()',
  );
  expect(await unresolved(base, { 'shop/main.py': main })).toEqual([
    'critical shop/main.py:1 `shop.cart` is imported, but does not exist',
    'critical shop/main.py:2 `shop.tax` has no `rates`',
    'critical shop/main.py:11 `tax` has no `lookup`',
    'question shop/main.py:12 `Till` has no `ring_up`',
    'critical shop/main.py:12 `rounded` is not defined',
  ]);
});

test('Python: a file with the name of a library does not stand for it', async () => {
  const base = { 'adapters/logging.py': '', 'adapters/redis.py': '', 'requirements.txt': 'redis\n' };
  const tip = { 'adapters/cache.py': 'import logging\nfrom redis import Redis\nlogging.getLogger()\n' };
  expect(await unresolved(base, tip)).toEqual([]);
});

test('Go', async () => {
  const base = { 'go.mod': 'module example.org/shop\n', 'tax/tax.go': 'package tax\ntype Rate struct{}\n' };
  const main = lines(
    'package main',
    'import ("fmt"; "example.org/shop/tax")',
    'import "example.org/shop/cart"',
    'func main() { fmt.Println(cart.Total(), tax.Lookup()) }',
    'func run(r tax.Rate) { r.Apply() }',
    'func other() { helper() }',
  );
  expect(await unresolved(base, { 'main.go': main })).toEqual([
    'critical main.go:3 `example.org/shop/cart` is imported, but does not exist',
    'critical main.go:4 `example.org/shop/tax` has no `Lookup`',
    'critical main.go:5 `Rate` has no `Apply`',
    'critical main.go:6 `helper` is not defined',
  ]);
});

test('Go: a key in a literal of a named map is no field', async () => {
  const types = lines(
    'package shop',
    'const Key = "k"',
    'type Meta map[string]int',
    'type Tags = map[string]int',
  );
  const base = { 'go.mod': 'module example.org/shop\n', 'types.go': `${types}type Order struct{}\n` };
  const uses = lines(
    'package shop',
    'var a, b = Meta{Key: 1}, Tags{Key: 2}',
    'var c = Order{Total: 3}',
    'func run(m Meta) { m.Clear() }',
  );
  expect(await unresolved(base, { 'uses.go': uses })).toEqual([
    'critical uses.go:3 `Order` has no `Total`',
    'critical uses.go:4 `Meta` has no `Clear`',
  ]);
});

test('Python: a folder with the name of a library is not removed by a new package above it', async () => {
  const base = { 'demos/chat/bot.py': 'import chat\n' };
  const { broken } = await analyse(
    { ...base, 'tools/chat.py': 'unrelated = 1\n' },
    { 'demos/__init__.py': '', 'tools/chat.py': null },
  );
  expect(await broken()).toEqual([]);
});

test('Rust', async () => {
  const base = {
    'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n',
    'src/tax.rs': 'pub fn rate() {}\n',
  };
  const lib = lines(
    'mod tax;',
    'mod cart;',
    'use crate::tax::lookup;',
    'use serde::Serialize;',
    'fn run() { tax::rate(); lookup(); helper(); }',
  );
  expect(await unresolved({ ...base, 'src/lib.rs': 'mod tax;\n' }, { 'src/lib.rs': lib })).toEqual([
    'critical src/lib.rs:2 `cart` is imported, but does not exist',
    'critical src/lib.rs:3 `crate::tax` has no `lookup`',
    'critical src/lib.rs:5 `helper` is not defined',
  ]);
});

test('Java: a class that a build may generate is only a question', async () => {
  const base = { 'com/shop/Tax.java': 'package com.shop;\npublic class Tax { void rate() {} }\n' };
  const tip = {
    'com/shop/Till.java': lines(
      'package com.shop;',
      'import com.shop.Cart;',
      'import java.util.List;',
      'class Till { void run(Tax tax, Cart cart) { tax.lookup(); tax.toString(); } }',
    ),
  };
  expect(await unresolved(base, tip)).toEqual([
    'critical com/shop/Till.java:2 `com.shop` has no `Cart`',
    'critical com/shop/Till.java:4 `Tax` has no `lookup`',
  ]);
  expect((await unresolved({ ...base, 'pom.xml': '<artifactId>protobuf-maven-plugin' }, tip))[0]).toMatch(
    /^question/,
  );
  expect(await unresolved({ ...base, 'cart.proto': 'message Cart {}' }, tip)).toHaveLength(1);
});
