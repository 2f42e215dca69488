import type { CallShape } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

export interface Declarator {
  /** Undefined in an abstract one, such as an unnamed parameter's. */
  name: SyntaxNode | undefined;
  /** The layer with the parameters, if the name is a function's and not a pointer's to one. */
  callable: SyntaxNode | undefined;
  /** The pointers, arrays and parameter lists around the name, outermost first. */
  layers: SyntaxNode[];
}

const isLayer = ({ type }: SyntaxNode): boolean =>
  type.endsWith('_declarator') && type !== 'structured_binding_declarator';
const isName = ({ type }: SyntaxNode): boolean =>
  /identifier$|_name$|^structured_binding|^template_function$/.test(type);

export function unwrap(declarator: SyntaxNode | undefined): Declarator {
  const layers: SyntaxNode[] = [];
  let name = declarator;
  while (name && isLayer(name)) {
    layers.push(name);
    const isFieldless = /^(parenthesized|reference|attributed|variadic)_/.test(name.type);
    name = isFieldless
      ? name.children.find((child) => isLayer(child) || isName(child))
      : name.get('declarator');
  }
  const innermost = layers.findLast(({ type }) => !/^(parenthesized|attributed)_/.test(type));
  return { name, layers, callable: innermost?.type === 'function_declarator' ? innermost : undefined };
}

export function shapeOf(args: SyntaxNode): CallShape | undefined {
  if (args.children.some(({ type }) => type === 'ERROR' || type.startsWith('preproc_'))) return undefined;
  const packs = args.findAll('parameter_pack_expansion').length;
  return { positional: args.children.length - packs, ...(packs > 0 && { spread: true }) };
}
