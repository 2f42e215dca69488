import type { UseKind } from '#contract/symbols.ts';
import type { SymbolsBuilder } from '../symbols-builder.ts';
import { SyntaxNode } from '../syntax-tree.ts';
import type { Value } from '../values.ts';
import type { PythonContext } from './context.ts';
import { FIXTURES, OWN_MODULE } from './modules.ts';

const PATCHES = /(^|\.)(patch|patch\.object|spy)$|^monkeypatch\.(set|del)attr$/;
const MAY_BE_ABSENT = /\b(create ?= ?True|raising ?= ?False)\b/;

/** Each dotted name in a string, as its parts. */
export function namesIn(string: SyntaxNode): SyntaxNode[][] {
  return [...string.text.matchAll(/[A-Za-z_]\w*(\.[A-Za-z_]\w*)*/g)].map(({ 0: dotted, index }) => {
    let start = string.start + index;
    return dotted.split('.').map(({ length }) => {
      start += length + 1;
      return new SyntaxNode('identifier', undefined, start - length - 1, start - 1, string);
    });
  });
}

export function readMembers(builder: SymbolsBuilder, on: Value, names: SyntaxNode[], kind?: UseKind): Value {
  return names.reduce((value, name) => builder.member(value, name, kind), on);
}

/** The parts of a string that holds one dotted name and nothing else. */
function nameIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.type === 'string' && /^["'][\w.]+["']$/.test(node.text) ? (namesIn(node)[0] ?? []) : [];
}

function importEach(builder: SymbolsBuilder, module: string, list: SyntaxNode | undefined): void {
  for (const [node, next] of (list?.children ?? []).map(nameIn)) {
    if (node && !next) builder.import({ module, name: node.text, node, implied: true });
  }
}

/** `from module import *` fails on any name in `__all__` that the module lacks. */
export function readExportList({ builder }: PythonContext, list: SyntaxNode | undefined): void {
  importEach(builder, OWN_MODULE, list);
}

/** Reads a call's arguments, with the names that tests spell as strings: fixtures, and what they patch. */
export function readArguments(reader: PythonContext, callee: string, args: SyntaxNode): void {
  const { builder } = reader;
  const [first, second] = args.children;
  const target = reader.read(first);
  for (const argument of args.children.slice(1)) reader.read(argument);
  if (callee.endsWith('.usefixtures') || callee.endsWith('.getfixturevalue'))
    return importEach(builder, FIXTURES, args);
  if (!PATCHES.test(callee) || MAY_BE_ABSENT.test(args.text)) return;

  const [root, ...path] = nameIn(first);
  if (root && path.length > 0)
    readMembers(builder, builder.import({ module: root.text, node: root, implied: true }), path);
  else if (!root && !callee.endsWith('patch')) readMembers(builder, target, nameIn(second));
}
