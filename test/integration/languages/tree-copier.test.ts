import { readFileSync } from 'node:fs';
import Parser from 'tree-sitter';
import { expect, test } from 'vitest';
import { languageOf } from '../../../src-main/engine/code/languages/index.ts';
import { TreeCopier } from '../../../src-main/engine/code/languages/tree-copier.ts';

const own = (name) =>
  readFileSync(new URL(`../../../src-main/engine/code/languages/${name}`, import.meta.url), 'utf8');

const SAMPLES = {
  'a.ts': own('tree-copier.ts') + own('symbols-builder.ts'),
  'a.tsx': 'const a = <b c={[1, , 2,]}> x, {y}.z (w) </b>;\nf(`${a}, ${b}}`, /* ) */ 1.5 .x);\nif (a) ;',
  'a.py':
    'def f(a, /, *b, c: int = 1,):\n  # (\n  return {a: b, **c}[f"{a:,}, {b}"] \\\n    .d(x for x in (a,))\n',
  'a.go': 'package a\nfunc (s *S) F(a, b int) (c []int) {\n\treturn g(a.b, T{a: 1,}, // )\n\t)[1:]\n}\n',
  'a.rs': 'fn f<T>(a: (u8,), b: [T; 2]) { let c = a.0.d(m!(a, (b), .e), r#"a, b"#); }',
  'A.java': 'class A { int[] a = {1, 2,}; void f(int b, T... c) { for (;;); this.g(b.c, new int[1][]); } }',
  'a.kt': 'fun f(a: Int, b: T) {\n  val c = a.b(1, "$a, ${b}"); g { d -> d[0] }\n}\n',
  'a.cs': 'class A { int P { get; } void F(int a, T b) { G(a.B, $"{a}, {b,2}", new[] { 1, }); } }',
  'a.rb': 'def f(a, b)\n  halt (a || b), %w(c, d)\n  if a\n    g a, <<~X\n      , #{b}\n    X\n  end\nend\n',
  'a.php': '<p>, <?php function f($a, B $b,) { return $a->c("{$a}, $b", [1 => 2]); } ?> )',
  'a.cpp': '#define M(a, b) (a), b\nint f(int a, T<b, c> d) { return g(a.b, {1, 2}, R"(a, b)")[0]; }\n',
};

const flatten = ({ type, field, start, end, children }) => [
  `${type} ${field} ${start}-${end}`,
  ...children.flatMap(flatten),
];

/** The same through tree-sitter's nodes, which the copier does not use. */
const flattenNative = (node: Parser.SyntaxNode, field?: string): string[] => [
  `${node.type} ${field} ${node.startIndex}-${node.endIndex}`,
  ...node.children.flatMap((child, at) =>
    child.isNamed && !/comment$|^line_continuation$/.test(child.type) && node.type !== 'string_content'
      ? flattenNative(child, node.fieldNameForChild(at) ?? undefined)
      : [],
  ),
];

test.each(Object.entries(SAMPLES))('the copy of %s has every named node of its tree', async (path, text) => {
  const { grammar, extract } = await languageOf(path).loadExtractor();
  const tree = new Parser().setLanguage(grammar).parse(text);
  expect(tree.rootNode.hasError).toBe(false);
  const copy = new TreeCopier({ grammar, extract }).copy(tree, text);
  expect(flatten(copy)).toEqual(flattenNative(tree.rootNode));
});
