import type { SymbolKind } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, type Value } from '../values.ts';

/** The reader's position in the file, for the functions that read declarations. */
export abstract class CSharpContext extends TreeReader {
  type: Draft | undefined;

  inType(type: Draft, inside: () => void): void {
    const outer = this.type;
    this.type = type;
    inside();
    this.type = outer;
  }

  declaredValue(type: SyntaxNode | undefined): Value {
    return instanceOf(this.read(type, 'type'));
  }
}

export const TYPE_KINDS: Partial<Record<string, SymbolKind>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  struct_declaration: 'struct',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'type',
};

function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.children.some(({ type, text }) => type === 'modifier' && text === word);
}

function specOf(
  { type }: CSharpContext,
  kind: SymbolKind,
  node: SyntaxNode,
  nameNode: SyntaxNode,
): DefinitionSpec {
  const written = (['public', 'protected', 'internal', 'private'] as const).find((word) =>
    hasModifier(node, word),
  );
  const isOpen = type?.kind === 'interface' || type?.kind === 'enum';
  let signatureStart = node.findAll('attribute_list').at(-1)?.end ?? node.start;
  while (/\s/.test(node.source.charAt(signatureStart))) signatureStart += 1;
  return {
    kind,
    node,
    nameNode,
    signatureStart,
    visibility: written ?? (!type ? 'internal' : isOpen ? 'public' : 'private'),
    body: node.get('body') ?? node.get('accessors') ?? node.get('value'),
    overrides: hasModifier(node, 'override') || node.find('explicit_interface_specifier') !== undefined,
  };
}

/** Reads the parts of a declaration that its own reader has not. */
function readRest(reader: CSharpContext, node: SyntaxNode, ...taken: (SyntaxNode | undefined)[]): void {
  for (const part of node.children) if (!taken.includes(part)) reader.read(part);
}

/** The grammar spreads the parts of a `params` parameter over the list itself. */
export function readParameters(
  reader: CSharpContext,
  list: SyntaxNode | undefined,
  asProperties = false,
): Parameter[] {
  const { builder } = reader;
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const variadic = node.field === 'name' || undefined;
    const nameNode = variadic ? node : node.type === 'parameter' ? node.get('name') : undefined;
    if (!nameNode) {
      reader.read(node);
      continue;
    }
    const value = reader.declaredValue(node.get('type'));
    readRest(reader, node, nameNode, node.get('type'));
    parameters.push({ name: nameNode.text, optional: node.has('=') || undefined, variadic });
    if (asProperties) builder.define({ kind: 'field', visibility: 'public', node, nameNode, value });
    else builder.local(nameNode.text, value);
  }
  return parameters;
}

export function readMethod(reader: CSharpContext, node: SyntaxNode, kind: SymbolKind): void {
  const [nameNode, list, returns] = [
    node.get('name'),
    node.get('parameters'),
    node.get('returns') ?? node.get('type'),
  ];
  if (!nameNode) return;
  reader.builder.define(specOf(reader, kind, node, nameNode), (draft) => {
    const parameters = readParameters(reader, list);
    const listsReceiver = list?.children[0] && hasModifier(list.children[0], 'this');
    draft.takesReceiver =
      listsReceiver || (node.parent?.type === 'extension_body' && !hasModifier(node, 'static'));
    draft.parameters = listsReceiver ? parameters.slice(1) : parameters;
    draft.result = kind === 'constructor' ? instanceOf(reader.type?.self) : reader.declaredValue(returns);
    readRest(reader, node, nameNode, list, returns);
  });
}

/** A property, an event with accessors, or a member of an enum. */
export function readProperty(reader: CSharpContext, node: SyntaxNode, kind: SymbolKind): void {
  const [nameNode, type] = [node.get('name'), node.get('type')];
  if (!nameNode) return;
  reader.builder.define(specOf(reader, kind, node, nameNode), (draft) => {
    draft.value = reader.declaredValue(type);
    reader.builder.local('value', draft.value);
    readRest(reader, node, nameNode, type);
  });
}

export function readFields(reader: CSharpContext, node: SyntaxNode): void {
  const variables = node.find('variable_declaration');
  const declarators = variables?.findAll('variable_declarator') ?? [];
  for (const declarator of declarators) {
    const [nameNode, body] = declarator.children;
    if (!nameNode) continue;
    const spec = specOf(reader, hasModifier(node, 'const') ? 'constant' : 'field', node, nameNode);
    if (declarators.length > 1) Object.assign(spec, { node: declarator, signatureStart: undefined });
    reader.builder.define({ ...spec, body }, (draft) => {
      if (declarator === declarators[0]) {
        readRest(reader, node, variables);
        draft.value = reader.declaredValue(variables?.get('type'));
      }
      reader.read(body);
    });
  }
}

export function readType(reader: CSharpContext, node: SyntaxNode, kind: SymbolKind): void {
  const [nameNode, list, bases] = [node.get('name'), node.find('parameter_list'), node.find('base_list')];
  if (!nameNode) return;
  const spec = specOf(reader, node.has('struct') ? 'struct' : kind, node, nameNode);
  reader.builder.define(spec, (draft) => {
    const parameters = readParameters(reader, list, node.has('record'));
    // A struct can always be made with no arguments, and a delegate is made from one.
    if (list && draft.kind === 'class') draft.parameters = parameters;
    draft.open = hasModifier(node, 'partial');
    draft.supertypes = bases?.children.flatMap((base) => {
      if (base.type === 'argument_list') return reader.read(base) ?? [];
      const isConstructed = base.type === 'primary_constructor_base_type';
      if (isConstructed) reader.read(base.find('argument_list'));
      return [reader.read(isConstructed ? base.children[0] : base, 'type')];
    });
    reader.inType(draft, () => readRest(reader, node, nameNode, list, bases));
  });
}
