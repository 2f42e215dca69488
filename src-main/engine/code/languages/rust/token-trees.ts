import type { CallShape } from '../file-symbols.ts';
import { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { EXPRESSION_MACROS, QUOTING_MACROS, STANDARD_MACROS } from './built-ins.ts';
import type { RustContext } from './context.ts';
import { declareModule } from './imports.ts';

/** How much of a macro's input can be taken at face value. */
type Trust =
  | 'all'
  /** It binds variables of its own, which may hide those outside. */
  | 'names'
  /** It may be a language of its own, in which a bare word with a capital means anything. */
  | 'paths'
  /** A macro's own rules, where only `$crate::…` means the same at every call. */
  | 'crate';

const NAMES = new Set(['identifier', 'self', 'super', 'crate', 'metavariable']);
const BINDS = /\||=>|\b(let|for|fn|in)\b/;
const NAMES_ARGUMENT = /^(:(?!:)|=(?![=>]))/;
const DECLARES = /\b(const|enum|fn|let|mod|static|struct|trait|type)( mut)?$/;

const isTree = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'token_tree' || node?.type === 'token_repetition';
const isArguments = (node: SyntaxNode | undefined): boolean =>
  isTree(node) && node?.source[node.start] === '(';

/** The keywords and punctuation before each child, and after the last. */
function gapsIn({ children, source, start, end }: SyntaxNode): string[] {
  return [...children, undefined].map((child, index) =>
    source
      .slice(children[index - 1]?.end ?? start + 1, child?.start ?? end - 1)
      .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
      .trim(),
  );
}

/** Undefined where a comma may not end an argument, or one token may stand for several. */
function shapeOf(args: SyntaxNode): CallShape | undefined {
  const gaps = gapsIn(args);
  const outline = gaps.join('x');
  const repeats = args.children.some(({ type }) => type === 'token_repetition' || type === 'metavariable');
  if (repeats || /[|<#]|\.\./.test(outline)) return undefined;
  return { positional: outline.split(',').filter(Boolean).length };
}

export function trustIn(macro: string, tree: SyntaxNode): Trust {
  if (!STANDARD_MACROS.has(macro) && !EXPRESSION_MACROS.has(macro)) return 'paths';
  return BINDS.test(tree.text.replace(/"(\\.|[^"])*"/gs, '')) ? 'names' : 'all';
}

/** The parser leaves a macro's input as tokens. This picks out the paths, calls and members among them. */
export function readTokens(reader: RustContext, tree: SyntaxNode, trust: Trust): void {
  const { builder } = reader;
  const { children } = tree;
  const gaps = gapsIn(tree);
  let value: Value;
  for (let at = 0; at < children.length; at++) {
    const node = children[at] as SyntaxNode;
    const before = gaps[at] ?? '';
    if (isTree(node)) {
      if (!before.endsWith('#')) readTokens(reader, node, trust);
      value = before === '' && isArguments(node) ? resultOf(value) : undefined;
      continue;
    }
    const isMember = /(?<!\.)\.$/.test(before);
    const isStart = !/(::|['#$])$/.test(before) && NAMES.has(node.type);
    if (!isStart || (trust === 'crate' ? node.text !== '$crate' : node.type === 'metavariable')) {
      value = undefined;
      continue;
    }

    const path = [node];
    while (gaps[at + 1] === '::' && NAMES.has(children[at + 1]?.type ?? ''))
      path.push(children[++at] as SyntaxNode);
    const [after = '', next] = [gaps[at + 1], children[at + 1]];
    const isCall = after === '' && isArguments(next);
    const call = isCall && next ? shapeOf(next) : undefined;
    const on = before === '.' ? value : undefined;
    value = undefined;
    if (after === '!' && next && isTree(next)) {
      if (trust !== 'crate') reader.useMacro(path);
      at += 1;
      const macro = path.at(-1)?.text ?? '';
      const inner = trustIn(macro, next);
      if (!QUOTING_MACROS.has(macro))
        readTokens(reader, next, trust === 'crate' || inner === 'all' ? trust : inner);
    } else if (isMember)
      value = reader.readMember(
        on,
        children[at - 1],
        node,
        isCall || after.startsWith('::') ? 'call' : 'value',
        call,
      );
    else if (path.length > 1) value = reader.readPath(path, isCall ? 'call' : 'value', call);
    else if (DECLARES.test(before) || children[at - 1]?.text === 'ref') {
      if (builder.isLocal) builder.local(node.text);
    } else if (reader.isVariable(node)) {
      if (trust === 'all' || node.type === 'self') value = reader.read(node);
    } else if (/^[A-Z]/.test(node.text) ? trust !== 'paths' && !NAMES_ARGUMENT.test(after) : isCall) {
      value = isCall ? builder.name(node, 'call', call) : instanceOf(builder.name(node));
    }
  }
}

/** Finds `mod name;` inside a macro such as `cfg_if!`. */
export function readModuleTokens(reader: RustContext, tree: SyntaxNode): void {
  const gaps = gapsIn(tree);
  for (const [at, node] of tree.children.entries()) {
    if (isTree(node) && !/\bmod$/.test(gaps[at - 1] ?? '')) readModuleTokens(reader, node);
    else if (/\bmod$/.test(gaps[at] ?? '') && gaps[at + 1]?.startsWith(';')) {
      const attributes = /[^;{}]*$/.exec(
        tree.source.slice(Math.max(tree.start, node.start - 400), node.start),
      );
      declareModule(reader.builder, node, attributes?.[0] ?? '');
    }
  }
}

/** Gives the rules as one node, which the grammar does not have, to stand as the macro's body. */
export function readMacroRules(reader: RustContext, node: SyntaxNode): SyntaxNode {
  const name = node.get('name');
  const body = new SyntaxNode('macro_rules', 'body', name?.end ?? node.start, node.end, node);
  body.children = node.findAll('macro_rule');
  node.children = name ? [name, body] : [body];
  for (const rule of body.children) {
    const right = rule.get('right');
    if (right) readTokens(reader, right, 'crate');
  }
  return body;
}
