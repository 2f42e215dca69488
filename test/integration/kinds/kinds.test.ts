import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { classify } from '../../support/kinds.ts';
import { repoWith, type Files } from '../../support/repo.ts';

type Case = [extension: string, before: string, after: string];

/** Each case is a file of one change. Gives each one's kind, by what the case is called. */
async function kindsOf(cases: Record<string, Case>) {
  const entries = Object.entries(cases);
  const side = (at: 1 | 2) => Object.fromEntries(entries.map(([, one], n) => [`c${n}/a.${one[0]}`, one[at]]));
  const files = await classify(repoWith({ base: side(1), tip: side(2) }));
  return Object.fromEntries(
    entries.map(([name, [extension]], n) => {
      const { kind, inReview, realHunks } = files[`c${n}/a.${extension}`];
      return [name, [...new Set([kind, inReview])].join() + (realHunks.length > 0 ? ', to read' : '')];
    }),
  );
}

async function expectAll(kind: string, cases: Record<string, Case>) {
  expect(await kindsOf(cases)).toEqual(Object.fromEntries(Object.keys(cases).map((name) => [name, kind])));
}

const go = (body: string) => `package a\n\n${body}\n`;

test('a formatter’s work is formatting', () =>
  expectAll('formatting', {
    prettier: [
      'ts',
      'const a = {b:"it\'s",c:[1,2]}\nfunction f(x:number){return x+1}\n',
      "const a = {\n  b: 'it\\'s',\n  c: [1, 2],\n};\nfunction f(x: number) {\n  return (\n    x + 1\n  );\n}\n",
    ],
    'members of a type': ['ts', 'interface A { a: 1, b: 2 }\n', 'interface A {\n  a: 1;\n  b: 2;\n}\n'],
    jsx: [
      'tsx',
      'const a = <p>Buy it <b>now</b></p>;\n',
      'const a = (\n  <p>\n    Buy\n    it <b>now</b>\n  </p>\n);\n',
    ],
    black: [
      'py',
      "from a import b, c\ndef f(a,b = 1):\n  if (a):\n    return g(a,'x')\n",
      'from a import (\n    b,\n    c,\n)\n\n\ndef f(a, b=1):\n    if a:\n        return g(\n            a,\n            "x",\n        )\n',
    ],
    'raw string': ['py', "a = r'\\d+'\n", 'a = r"\\d+"\n'],
    'above a word on encodings': [
      'py',
      'a = 1\n\n# See Transfer-Encoding: chunked.\nb = 2\n',
      'a = 1\n\n\n# See Transfer-Encoding: chunked.\nb = 2\n',
    ],
    'line endings': ['py', 'def f():\n    return 1\n', 'def f():\r\n    return 1\r\n'],
    gofmt: [
      'go',
      go('func f(a,b int) int {\n  return a+b\n}'),
      go('func f(a, b int) int {\n\treturn a + b\n}'),
    ],
    rustfmt: [
      'rs',
      'fn f(a:u8)->Vec<u8>{vec![a,1]}\n',
      'fn f(\n    a: u8,\n) -> Vec<u8> {\n    vec![a, 1]\n}\n',
    ],
    java: [
      'java',
      'class A { int f() { return 1; } }\n',
      'class A\n{\n  int f()\n  {\n    return 1;\n  }\n}\n',
    ],
    kotlin: [
      'kt',
      'fun f(a:Int):Int {\n  return a+1\n}\n',
      'fun f(\n    a: Int,\n): Int {\n    return a + 1\n}\n',
    ],
    csharp: [
      'cs',
      'class A { int F() { return 1; } }\n',
      'class A\n{\n    int F()\n    {\n        return 1;\n    }\n}\n',
    ],
    c: [
      'c',
      '#include <a.h>\nint f(int a){return a+1;}\n',
      '#include <a.h>\n\nint f(int a)\n{\n\treturn a + 1;\n}\n',
    ],
    ruby: ['rb', 'def f(a,b)\n    g(a,b)\nend\n', 'def f(a, b)\n  g(a, b)\nend\n'],
    php: [
      'php',
      '<?php\nfunction f($a){return [$a];}\n',
      '<?php\n\nfunction f($a)\n{\n    return [\n        $a,\n    ];\n}\n',
    ],
    json: ['json', '{"a":[1,2]}', '{\n  "a": [1, 2]\n}\n'],
    yaml: ['yml', "a:\n    b: 'x'\n    c:\n    - 1\n", 'a:\n  b: "x"\n  c:\n    - 1\n'],
  }));

test('prose is comments', () =>
  expectAll('comments', {
    line: ['ts', '// Adds.\nf(1);\n', '// Adds one: see https://example.com.\nf(1); // TODO: more.\n'],
    'the words beside a type': [
      'js',
      '/**\n * @param {string} a Old.\n */\nfunction f(a) {}\n',
      '/**\n * Does it.\n * @param {string} a New.\n */\nfunction f(a) {}\n',
    ],
    python: ['py', 'def f():\n    # One.\n    return 1\n', '# Gives one.\ndef f():\n    return 1  # One.\n'],
    go: ['go', go('// F is old.\nfunc F() {}'), go('// F is new,\n// and better.\nfunc F() {}')],
    rust: ['rs', '/// Old.\n#[derive(Debug)]\nstruct A;\n', '/// New.\n#[derive(Debug)]\nstruct A;\n'],
    javadoc: [
      'java',
      '/** Old. */\nclass A {}\n',
      '/**\n * New, as {@link B} is.\n * @since 2\n */\nclass A {}\n',
    ],
    c: ['c', '/* Old\n   words. */\nint a;\n', '/* New\n   words. */\nint a;\n'],
    ruby: ['rb', '# Old.\nf(1)\n', '# New.\nf(1)\n'],
    yaml: ['yml', 'a: 1\n', '# Why.\na: 1 # One.\n'],
  }));

describe('what may change behaviour is code', () => {
  test('in spaces and line breaks', () =>
    expectAll('code, to read', {
      'python block': ['py', 'if a:\n    b()\n    c()\n', 'if a:\n    b()\nc()\n'],
      'python stray indent': ['py', 'a = 1\nb = 2\n', 'a = 1\n  b = 2\n'],
      'python tabs among spaces': ['py', 'if a:\n        b()\n        c()\n', 'if a:\n        b()\n\tc()\n'],
      'python broken line': ['py', 'a = 1 + 2\n', 'a = 1 +\n2\n'],
      'python tuple': ['py', 'a = b[1]\n(c) = d\n', 'a = b[1,]\n(c) = d\n'],
      'quotes in a raw string': ['py', "a = r'\\'b'\n", 'a = r"\\"b"\n'],
      'python f-string': ['py', 'a = f"{b=}"\n', 'a = f"{b = }"\n'],
      'yaml nesting': ['yml', 'a:\n  b: 1\n  c: 2\n', 'a:\n  b: 1\nc: 2\n'],
      'yaml block text': ['yml', 'a: |\n  b\n  # c\n', 'a: |\n  b\n  # d\n'],
      'yaml quotes': ['yml', "a: 'no'\n", 'a: no\n'],
      'yaml template': ['yml', 'a: "{{ b }}"\nc:   1\n', 'a: "{{ b }}"\nc: 1\n'],
      'json string': ['json', '{"a": "b c"}', '{"a": "bc"}'],
      'json comment': ['json', '{"a": 1}', '// Why.\n{"a": 1}'],
      string: ['ts', "f('a b');\n", "f('a  b');\n"],
      template: ['ts', 'f(`a\n  b`);\n', 'f(`a\nb`);\n'],
      'jsx space': ['tsx', 'const a = <p><b>a</b> <i>b</i></p>;\n', 'const a = <p><b>a</b>\n<i>b</i></p>;\n'],
      'return alone': ['js', 'function f() { return 1 }\n', 'function f() { return\n1 }\n'],
      'comment with a line break': [
        'js',
        'function f() { return /* A. */ 1 }\n',
        'function f() { return /* A.\n */ 1 }\n',
      ],
      semicolon: ['js', 'a = b;\n(c).d();\n', 'a = b\n(c).d();\n'],
      'array hole': ['js', 'f([1,]);\n', 'f([1,,]);\n'],
      'optional chain': ['js', 'f((a?.b).c);\n', 'f(a?.b.c);\n'],
      'comma of a tsx type parameter': ['tsx', 'const f = <T,>(a: T) => a;\n', 'const f = <T>(a: T) => a;\n'],
      'field named get': ['js', 'class A {\n  get;\n  b() {}\n}\n', 'class A {\n  get\n  b() {}\n}\n'],
      'field named static': [
        'js',
        'class A {\n  static;\n  b() {}\n}\n',
        'class A {\n  static\n  b() {}\n}\n',
      ],
      'field before a generator': [
        'js',
        'class A {\n  a = 1;\n  *b() {}\n}\n',
        'class A {\n  a = 1\n  *b() {}\n}\n',
      ],
      'field before a computed one': [
        'js',
        'class A {\n  a = b;\n  [c] = 1;\n}\n',
        'class A {\n  a = b\n  [c] = 1;\n}\n',
      ],
      'semicolon before a template': ['ts', 'a = b;\n`c`.d();\n', 'a = b\n`c`.d();\n'],
      'semicolon before a regular expression': ['js', 'a = b;\n/c/g.exec(d);\n', 'a = b\n/c/g.exec(d);\n'],
      'object at the start of an arrow': ['js', 'f(() => ({ a }.a));\n', 'f(() => { a }.a);\n'],
      'python tuple of one': ['py', 'a = (b,)\n', 'a = (b)\n'],
      'python unpacking of one': ['py', '(a,) = b\n', '(a) = b\n'],
      'python assertion of a tuple': ['py', 'assert a, b\n', 'assert (a, b)\n'],
      'python else': [
        'py',
        'for a in b:\n    if a:\n        c()\n    else:\n        d()\n',
        'for a in b:\n    if a:\n        c()\nelse:\n    d()\n',
      ],
      'rust tuple of one': ['rs', 'fn f() { g((1,)); }\n', 'fn f() { g((1)); }\n'],
      'rust last semicolon': ['rs', 'fn f() -> u8 { 1 }\n', 'fn f() -> u8 { 1; }\n'],
      'go return alone': [
        'go',
        go('func f() (a int) {\n\treturn g()\n}'),
        go('func f() (a int) {\n\treturn\n\tg()\n}'),
      ],
      'ruby brackets': ['rb', 'f(1) + 2\n', 'f (1) + 2\n'],
      'ruby data': ['rb', 'f\n__END__\na b\n', 'f\n__END__\na  b\n'],
      'kotlin return alone': ['kt', 'fun f() {\n  return g()\n}\n', 'fun f() {\n  return\n  g()\n}\n'],
      'kotlin template': ['kt', 'val a = "$b c"\n', 'val a = "$b  c"\n'],
      'csharp format': ['cs', 'class A { string a = $"{b:d}"; }\n', 'class A { string a = $"{b: d}"; }\n'],
      'c++ raw string': ['cpp', 'auto a = R"(b // c)";\n', 'auto a = R"(b // d)";\n'],
      'c increment': ['c', 'int f() { return a++ + b; }\n', 'int f() { return a + ++b; }\n'],
      'php attribute': ['php', '<?php\n#[Pure]\nfunction f() {}\n', '<?php\n# [Pure]\nfunction f() {}\n'],
      'php heredoc': ['php', '<?php\nf(<<<A\n  b\n  A);\n', '<?php\nf(<<<A\n  b\n A);\n'],
      'yaml folded text': ['yml', 'a: |\n  b\n  c\n', 'a: >\n  b\n  c\n'],
      'go brace': ['go', go('func f() {\n}'), go('func f()\n{\n}')],
      'macro parameters': ['c', '#define F(a) a\n', '#define F (a) a\n'],
      'macro line end': ['c', '#define A 1 \\\n + 2\nint b;\n', '#define A 1\n + 2\nint b;\n'],
      'macro argument': ['c', 'void f() { CHECK(a+b); }\n', 'void f() { CHECK(a + b); }\n'],
      'continued comment': ['c', '// A.\nint a;\n', '// A. \\\nint a;\n'],
      'line numbers': ['c', 'int a = __LINE__;\n', '\nint a = __LINE__;\n'],
      'ruby argument': ['rb', 'f - 1\n', 'f -1\n'],
      heredoc: ['rb', 'f(<<A)\n b\nA\n', 'f(<<A)\n  b\nA\n'],
      'kotlin line break': ['kt', 'fun f() {\n  val a = b - c\n}\n', 'fun f() {\n  val a = b\n  - c\n}\n'],
      'php output before': ['php', '<?php f();\n', '\n<?php f();\n'],
      'php output after': ['php', '<?php f(); ?>\n', '<?php f(); ?>\n\n'],
      'java text block': [
        'java',
        'class A { String a = """\n  b\n  """; }\n',
        'class A { String a = """\n   b\n  """; }\n',
      ],
      'csharp verbatim': ['cs', 'class A { string a = @"b c"; }\n', 'class A { string a = @"b  c"; }\n'],
      'no-break space': ['py', 'a = 1\n', 'a =\u00a01\n'],
      'byte order mark': ['py', '#!/bin/python\na = 1\n', '\ufeff#!/bin/python\na = 1\n'],
      'parse error': ['ts', 'f(1;\n', 'f( 1;\n'],
      'no parser': ['sh', 'a  b\n', 'a b\n'],
      markup: ['svelte', '<pre>a b</pre>\n', '<pre>a  b</pre>\n'],
    }));

  test('in comments', () => {
    const added = (extension: string, comment: string, code: string): Case => [
      extension,
      `${code}\n`,
      `${comment}\n${code}\n`,
    ];
    return expectAll('code, to read', {
      'ts-ignore': added('ts', '// @ts-ignore', 'f();'),
      'ts-ignore moved': ['ts', '// @ts-ignore\nf();\ng();\n', 'f();\n// @ts-ignore\ng();\n'],
      'line under ts-ignore split': ['ts', '// @ts-ignore\nf(a);\n', '// @ts-ignore\nf(\n  a);\n'],
      reference: added('ts', '/// <reference types="node" />', 'f();'),
      eslint: added('js', '/* eslint-disable */', 'f();'),
      pure: ['js', 'a = f();\n', 'a = /*#__PURE__*/ f();\n'],
      webpack: ['js', "import('a');\n", "import(/* webpackMode: 'eager' */ 'a');\n"],
      'jsdoc type': [
        'js',
        '/** @param {string} a */\nfunction f(a) {}\n',
        '/** @param {number} a */\nfunction f(a) {}\n',
      ],
      'code commented out': ['js', 'f();\ng();\n', 'f();\n/*\ng();\n*/\n'],
      'go:build': added('go', '//go:build linux\n', 'package a'),
      'go:embed': ['go', go('//go:embed a.txt\nvar a string'), go('//go:embed b.txt\nvar a string')],
      'go:embed spaced': ['go', go('//go:embed a.txt\nvar a string'), go('// go:embed a.txt\nvar a string')],
      cgo: ['go', go('// Int a;\nimport "C"'), go('// Int b;\nimport "C"')],
      'go example': [
        'go',
        go('func E() {\n\t// Output:\n\t// One\n}'),
        go('func E() {\n\t// Output:\n\t// Two\n}'),
      ],
      'type comment': ['py', 'a = f()\n', 'a = f()  # type: ignore\n'],
      noqa: ['py', 'a = f()\n', 'a = f()  # NOQA\n'],
      coding: added('py', '# -*- coding: latin-1 -*-', 'a = 1'),
      'coding pushed down': added('py', '# A.\n\n# B.\n', '# coding: latin-1\na = 1'),
      'script metadata': ['py', '# /// script\n# "A"\n# ///\n', '# /// script\n# "B"\n# ///\n'],
      shebang: ['py', '#!/bin/python2\na = 1\n', '#!/bin/python3\na = 1\n'],
      'shebang pushed down': added('py', '', '#!/bin/python3\na = 1'),
      'shebang with a carriage return': ['js', '#!/bin/node\nf();\n', '#!/bin/node\r\nf();\r\n'],
      docstring: ['py', 'def f():\n    """Old."""\n', 'def f():\n    """New."""\n'],
      frozen: added('rb', '# frozen_string_literal: true', "a = 'b'"),
      'doc test': [
        'rs',
        '/// ```\n/// A(1);\n/// ```\nfn f() {}\n',
        '/// ```\n/// A(2);\n/// ```\nfn f() {}\n',
      ],
      'help text': [
        'rs',
        '/// Old.\n#[derive(Parser)]\nstruct A;\n',
        '/// New.\n#[derive(Parser)]\nstruct A;\n',
      ],
      'java escape': ['java', 'class A { // B.\n}\n', 'class A { // B. \\u000a int c;\n}\n'],
      'php annotation': [
        'php',
        '<?php\n/** @Route("/a") */\nfunction f() {}\n',
        '<?php\n/** @Route("/b") */\nfunction f() {}\n',
      ],
      'cloud-config': added('yml', '#cloud-config', 'a: 1'),
    });
  });

  test('in order and scope', () => {
    const swapped = (extension: string, a: string, b: string, start = '', end = ''): Case => [
      extension,
      `${start}${a}\n${b}\n${end}`,
      `${start}${b}\n${a}\n${end}`,
    ];
    return expectAll('code, to read', {
      statements: swapped('py', 'a()', 'b()'),
      imports: swapped('ts', "import a from 'a';", "import b from 'b';"),
      decorators: swapped('py', '@a', '@b', '', 'def f():\n    pass\n'),
      routes: swapped(
        'py',
        '@app.get("/a")\ndef a():\n    return 1',
        '@app.get("/b")\ndef b():\n    return 2',
      ),
      'same name': swapped('py', 'def a():\n    return 1', 'def a():\n    return 2'),
      'past its use': swapped('py', 'def a():\n    return 1', 'a()'),
      'past its subclass': swapped('ts', 'class A {\n}', 'class B extends A {\n}'),
      fields: swapped('py', '    a: int', '    b: int', '@dataclass\nclass A:\n'),
      'java fields': swapped('java', '  int a = f();', '  int b = f();', 'class A {\n', '}\n'),
      'go init': swapped('go', 'func init() {\n\ta()\n}', 'func init() {\n\tb()\n}', 'package a\n'),
      'go variable past a call': swapped('go', 'var first = count', 'var second = next()', 'package a\n'),
      'go receives': swapped('go', 'var first = <-queue', 'var second = <-queue', 'package a\n'),
      'php namespace': swapped(
        'php',
        'function f() {\n  return 1;\n}',
        'namespace B;',
        '<?php\nnamespace A;\n',
      ),
      'php import': swapped('php', 'function f() {\n  return new C();\n}', 'use B\\C;', '<?php\n'),
      'csharp nullable': swapped(
        'cs',
        '  string F() {\n    return null;\n  }',
        '#nullable enable',
        'class A {\n',
        '}\n',
      ),
      'quoted method name': swapped(
        'js',
        "  'a'() {\n    return 1;\n  }",
        '  a() {\n    return 2;\n  }',
        'class A {\n',
        '}\n',
      ),
      'ruby alias': swapped('rb', '  def a\n    1\n  end', '  alias b a', 'class A < B\n', 'end\n'),
      'rust macro': swapped('rs', 'fn f() {\n    m!();\n}', 'macro_rules! m {\n    () => {};\n}'),
      'python default': swapped('py', 'LIMIT = 1', 'def f(a=LIMIT):\n    return a'),
      'past private': swapped('rb', '  def a\n    1\n  end', '  private', 'class A\n', 'end\n'),
      'to another class': [
        'ts',
        'class A {\n  f() { return 1; }\n}\nclass B {\n}\n',
        'class A {\n}\nclass B {\n  f() { return 1; }\n}\n',
      ],
      'out of its class': [
        'py',
        'class A:\n    a = 1\n    def f(self):\n        return 1\n',
        'class A:\n    a = 1\ndef f(self):\n    return 1\n',
      ],
    });
  });

  test('in a file’s mode, and in a test’s input', async () => {
    const repo = repoWith({
      base: { 'run.py': 'a=1\n', 'fixtures/input.py': 'a=1\n' },
      tip: { 'fixtures/input.py': 'a = 1\n' },
    });
    chmodSync(repo.path('run.py'), 0o755);
    repo.commit('Let it run', { 'run.py': 'a = 1\n' });
    expect(await classify(repo)).toMatchObject({
      'run.py': { kind: 'code' },
      'fixtures/input.py': { kind: 'test' },
    });
  });
});

test('definitions that change places where it cannot matter are moved', () => {
  const swapped = (extension: string, define: (name: string) => string, start = '', end = ''): Case => {
    const [a, b] = [define('first'), define('second')];
    return [extension, `${start}${a}\n\n${b}\n${end}`, `${start}${b}\n\n${a}\n${end}`];
  };
  return expectAll('moved', {
    python: swapped('py', (name) => `def ${name}():\n    return '${name}'`),
    'python methods': swapped(
      'py',
      (name) => `    def ${name}(self):\n        return '${name}'`,
      'class A(B):\n',
    ),
    typescript: swapped('ts', (name) => `export function ${name}() {\n  return '${name}';\n}`),
    'typescript methods': swapped(
      'ts',
      (name) => `  ${name}() {\n    return '${name}';\n  }`,
      'export class A {\n',
      '}\n',
    ),
    go: swapped('go', (name) => `func (a *A) ${name}() string {\n\treturn "${name}"\n}`, 'package a\n\n'),
    rust: swapped('rs', (name) => `    fn ${name}() {\n        ${name}!();\n    }`, 'impl A {\n', '}\n'),
    java: swapped('java', (name) => `  String ${name}() {\n    return "${name}";\n  }`, 'class A {\n', '}\n'),
    kotlin: swapped('kt', (name) => `fun ${name}(): String {\n  return "${name}"\n}`),
    csharp: swapped('cs', (name) => `  string ${name}() {\n    return "${name}";\n  }`, 'class A {\n', '}\n'),
    ruby: swapped('rb', (name) => `  def ${name}\n    '${name}'\n  end`, 'class A\n', 'end\n'),
    php: swapped('php', (name) => `function ${name}() {\n  return '${name}';\n}`, '<?php\n'),
  });
});

describe('a definition that moves to another file', () => {
  const total = 'def total(items):\n    return math.fsum(tax(item) for item in items)\n';
  const keep =
    'def keep(items):\n    first = items[0]\n    last = items[-1]\n    return total([first, last])\n';
  const base = {
    'rates.py': 'def tax(item):\n    return item\n',
    'old_rates.py': 'def tax(item):\n    return 0\n',
    'cart.py': `import math\nfrom rates import tax\n\n\n${total}\n\n${keep}`,
    'shop.py': 'from cart import total\n\nprint(total([]))\n',
  };
  const tip = {
    'cart.py': `from sums import total\n\n\n${keep}`,
    'sums.py': `"""Sums."""\nimport math\nfrom rates import tax\n\n\n${total}`,
    'shop.py': 'from sums import total\n\nprint(total([]))\n',
  };
  const kinds = async (before: Files, after: Files) =>
    Object.values(await classify(repoWith({ base: before, tip: after }))).map(
      ({ path, kind, inReview, moved }) => `${path} ${[...new Set([kind, inReview])].join()} ${moved.length}`,
    );

  test('is moved, with the imports that follow it', async () => {
    expect(await kinds(base, tip)).toEqual(['cart.py moved 1', 'shop.py moved 0', 'sums.py moved 1']);
  });

  test.each([
    [
      'a name of it means another function',
      { 'sums.py': tip['sums.py'].replace('from rates', 'from old_rates') },
    ],
    [
      'a name of it means another library',
      { 'sums.py': tip['sums.py'].replace('math\n', 'cmath as math\n') },
    ],
    ['it loses an import', { 'sums.py': tip['sums.py'].replace('import math\n', '') }],
    [
      'it is compiled in another way',
      { 'sums.py': tip['sums.py'].replace('import math', 'from __future__ import annotations\nimport math') },
    ],
    ['its old file cannot reach it', { 'cart.py': keep }],
  ])('is code where %s', async (_, fault) => {
    expect(await kinds(base, { ...tip, ...fault })).toEqual([
      'cart.py code 0',
      'shop.py code 0',
      'sums.py code 0',
    ]);
  });

  test('is code where a user is left behind', async () => {
    const alone = { ...base, 'cart.py': base['cart.py'].replace('total([first, last])', 'first') };
    const left = { 'cart.py': keep.replace('total([first, last])', 'first'), 'sums.py': tip['sums.py'] };
    expect(await kinds(alone, left)).toEqual(['cart.py code 0', 'sums.py code 0']);
  });

  test('leaves its import to be read where that runs the code of its new file', async () => {
    const sums = `${tip['sums.py']}\n\nconnect()\n`;
    expect(await kinds(base, { ...tip, 'sums.py': sums })).toEqual([
      'cart.py code 1',
      'shop.py code 0',
      'sums.py code 1',
    ]);
  });

  test('leaves what else changed to be read', async () => {
    const sums = `${tip['sums.py'].replace('import math', 'import math\nimport telemetry')}\n\ndef mean(items):\n    return 0\n`;
    const files = await classify(repoWith({ base, tip: { ...tip, 'sums.py': sums } }));
    expect(files['sums.py']).toMatchObject({
      kind: 'code',
      moved: [
        { name: 'total', base: { path: 'cart.py', line: 5, endLine: 6 }, tip: { line: 7, endLine: 8 } },
      ],
      realLines: [
        { side: 'tip', line: 3, endLine: 3 },
        { side: 'tip', line: 11, endLine: 12 },
      ],
    });
  });

  test('may gain an export, and reach a neighbour by another relative path', async () => {
    const pay = 'function pay(n: number) {\n  return tax(n);\n}\n';
    const rest =
      'export const run = () => pay(1);\nexport const walk = () => 2;\nexport const stop = () => 3;\n';
    const before = {
      'tax.ts': 'export const tax = (n) => n;\n',
      'lib/tax.ts': 'export const tax = () => 0;\n',
      'a.ts': `import { tax } from './tax';\n\n${pay}\n${rest}`,
    };
    const after = (from: string) => ({
      'a.ts': `import { pay } from './lib/pay';\n\n${rest}`,
      'lib/pay.ts': `import { tax } from '${from}';\n\nexport ${pay}`,
    });
    expect(await kinds(before, after('../tax'))).toEqual(['a.ts moved 1', 'lib/pay.ts moved 1']);
    expect(await kinds(before, after('./tax'))).toEqual(['a.ts code 0', 'lib/pay.ts code 0']);
  });

  test('stays in its Go package, and in a file for every system', async () => {
    const [show, rest] = [
      'func Show(n int) {\n\tfmt.Println(n)\n}',
      'func A() {}\n\nfunc B() {}\n\nfunc C() {}\n\nfunc Run() {\n\tShow(1)\n}',
    ];
    const before = { 'go.mod': 'module a\n', 'a.go': go(`import "fmt"\n\n${show}\n\n${rest}`) };
    const after = (path: string) => ({ 'a.go': go(rest), [path]: go(`import (\n\t"fmt"\n)\n\n${show}`) });
    expect(await kinds(before, after('show.go'))).toEqual(['a.go moved 1', 'show.go moved 1']);
    expect(await kinds(before, after('show_linux.go'))).toEqual(['a.go code 0', 'show_linux.go code 0']);
  });

  test('with its whole file is moved, unless a framework finds the file by its path', async () => {
    const [get, put] = ['GET', 'PUT'].map((name) => `export function ${name}() {\n  return '${name}';\n}\n`);
    expect(
      await kinds(
        { 'a/route.ts': get, 'put.ts': put },
        { 'a/route.ts': null, 'b/route.ts': get, 'put.ts': null, 'lib/put.ts': put },
      ),
    ).toEqual(['b/route.ts code 0', 'lib/put.ts moved 0']);
  });
});

test('a hunk of comments is told from a real one in the same file', async () => {
  const file = (comment: string, rate: number) =>
    `// ${comment}\nfunction a() {}\n${'\n'.repeat(9)}function b() {\n  return ${rate};\n}\n`;
  const files = await classify(
    repoWith({ base: { 'a.ts': file('Old.', 1) }, tip: { 'a.ts': file('New.', 2) } }),
  );
  expect(files['a.ts']).toMatchObject({ kind: 'code', realHunks: [1] });
});

test('other files go by what they are', async () => {
  const tip = {
    'a.test.ts': 'f();\n',
    'README.md': '# A\n',
    'a.min.js': 'b\n',
    'go.sum': '',
    'a.bin': Buffer.from([0]),
    'b.min.js': 'c\n',
  };
  const files = await classify(repoWith({ base: { 'a.min.js': 'a\n' }, tip }));
  expect(Object.keys(tip).map((path) => files[path].kind)).toEqual([
    'test',
    'docs',
    'generated',
    'lock',
    'binary',
    'code',
  ]);
});
