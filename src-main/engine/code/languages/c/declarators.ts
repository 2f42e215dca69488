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

const LAYER_MARKS: Partial<Record<string, string>> = {
  pointer: '*',
  array: '*',
  reference: '&',
  function: '()',
};

/** A declared type in one spelling, so that a prototype and a definition that agree give the same text. */
export function describeType(declaration: SyntaxNode, layers: readonly SyntaxNode[]): string | undefined {
  const base = declaration.get('type')?.text;
  // An unknown macro beside the type leaves it unclear which word is the type.
  if (!base || [declaration, ...layers].some((node) => node.find('ERROR'))) return undefined;
  const marks = layers
    .map(({ type }) => LAYER_MARKS[type.replace(/^abstract_|_declarator$/g, '')] ?? '')
    .join('');
  // A `const` that is not behind a pointer is no part of a function's type.
  const isConst = marks !== '' && declaration.findAll('type_qualifier').some(({ text }) => text === 'const');
  const name = base
    .replace(/\b(struct|union|enum|class|typename) |\w*::/g, '')
    .replace(/(?<=\b(unsigned|long|short))\s+int\b/, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([<>,*&]) ?/g, '$1');
  return `${isConst ? 'const ' : ''}${name}${marks && ` ${marks}`}`;
}
