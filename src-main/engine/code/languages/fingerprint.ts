import type { SyntaxNode } from './syntax-tree.ts';

/** With one child, these are only brackets or a leading `|`, which formatters add and drop. */
const WRAPPERS = new Set([
  'parenthesized_expression',
  'parenthesized_type',
  'formal_parameters',
  'required_parameter',
  'union_type',
]);
const DOUBLE_QUOTE = 34;
const SINGLE_QUOTE = 39;
const SPACE = 32;

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

function hashLeaf({ source, start, end, type }: SyntaxNode): number {
  const isMarkup = type === 'jsx_text';
  let hash = 1;
  for (let at = start; at < end; at++) {
    const code = source.charCodeAt(at);
    if (code === DOUBLE_QUOTE) hash = mix(hash, SINGLE_QUOTE);
    else if (code > SPACE || !(isMarkup || code === 13)) hash = mix(hash, code);
  }
  return hash;
}

/** Equal for code that differs only in layout, comments, quote style, trailing commas or the `omitted` nodes. */
export function fingerprint(node: SyntaxNode, omitted: ReadonlySet<SyntaxNode>): number {
  const { children, type } = node;
  if (children.length === 0 && node.tokenHash === 0) {
    // An empty list of arguments may hold blanks and comments.
    return node.source[node.start] === '(' && !type.includes('string') ? 2 : hashLeaf(node);
  }
  if (children.length === 1 && WRAPPERS.has(type)) return fingerprint(children[0] as SyntaxNode, omitted);

  let hash = mix(type.length, type.charCodeAt(0));
  let whole = true;
  for (const child of children) {
    if (omitted.has(child)) whole = false;
    else hash = mix(hash, fingerprint(child, omitted));
  }
  if (whole && children.length > 0 && node.tokenHash !== 0) return mix(hash, node.tokenHash);
  // The places of the tokens would give away how many children were omitted.
  for (const token of node.tokens) {
    for (let at = 0; at < token.length; at++) hash = mix(hash, token.charCodeAt(at));
  }
  return hash;
}
