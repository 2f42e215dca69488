import type { SyntaxNode } from '../syntax-tree.ts';

const FUNCTION_VALUES = new Set(['arrow_function', 'function_expression', 'generator_function']);
export function isFunction(node: SyntaxNode | undefined): boolean {
  return node !== undefined && FUNCTION_VALUES.has(node.type);
}

export function propertyName(node: SyntaxNode): string {
  return node.type === 'string' ? node.text.slice(1, -1) : node.text;
}

export function isModuleExports(node: SyntaxNode | undefined): boolean {
  return node !== undefined && node.end - node.start < 15 && /^(module\.)?exports$/.test(node.text);
}

export function isInNamespace({ parent }: SyntaxNode): boolean {
  return parent !== undefined && (parent.type === 'statement_block' || isInNamespace(parent));
}
