import type { SymbolKind, Visibility } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import { ENUM_METHODS, KNOWN_SUPERTYPES, OBJECT_METHODS } from './built-ins.ts';
import type { JavaContext, NamedType } from './context.ts';
import { generatedFor, listAccessors } from './lombok.ts';

export const TYPE_KINDS: Partial<Record<string, SymbolKind>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  enum_declaration: 'enum',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
};

/** `Map` for `java.util.Map<K, V>`. */
const simpleName = (type: string): string => type.replace(/<.*>/s, '').replace(/^.*\./s, '');

function visibilityOf(reader: JavaContext, node: SyntaxNode): Visibility {
  const modifiers = node.find('modifiers');
  const written = (['public', 'protected', 'private'] as const).find((word) => modifiers?.has(word));
  return written ?? (reader.type?.draft.kind === 'interface' ? 'public' : 'internal');
}

/** After the annotations that lead it. */
function signatureStart(node: SyntaxNode): number {
  let start = node.start;
  for (const annotation of node.find('modifiers')?.children ?? []) {
    if (annotation.start !== start) break;
    start = annotation.end;
    while (/\s/.test(node.source.charAt(start))) start += 1;
  }
  return start;
}

function specOf(
  reader: JavaContext,
  kind: SymbolKind,
  node: SyntaxNode,
  nameNode: SyntaxNode,
): DefinitionSpec {
  return {
    kind,
    node,
    nameNode,
    visibility: visibilityOf(reader, node),
    body: node.get('body'),
    signatureStart: signatureStart(node),
    container: reader.holder,
  };
}

/** A supertype whose members are known is replaced by their names. */
function inheritance(
  types: NamedType[],
  { source }: SyntaxNode,
): { supertypes: Value[]; generated: string[] } {
  const isKnown = ({ name }: NamedType): boolean =>
    KNOWN_SUPERTYPES.has(name) && !new RegExp(`\\bimport (?!java\\.)[\\w.]+\\.${name};`).test(source);
  return {
    supertypes: types.filter((type) => !isKnown(type)).map(({ value }) => value),
    generated: types.filter(isKnown).flatMap(({ name }) => KNOWN_SUPERTYPES.get(name) ?? []),
  };
}

function bindTypeParameters(reader: JavaContext, node: SyntaxNode): void {
  for (const parameter of node.get('type_parameters')?.children ?? []) {
    reader.builder.local(parameter.find('type_identifier')?.text ?? '');
    reader.read(parameter.find('type_bound'));
  }
}

export function readParameters(
  reader: JavaContext,
  list: SyntaxNode | undefined,
  bind: (name: SyntaxNode, value: Value, node: SyntaxNode) => void = (name, value) =>
    reader.builder.local(name.text, value),
): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    const variadic = node.type === 'spread_parameter' || undefined;
    const name = node.type === 'identifier' ? node : (node.find('variable_declarator') ?? node).get('name');
    if (!name) return [];
    reader.read(node.find('modifiers'));
    const value = reader.declaredValue(variadic ? node.children.at(-2) : node.get('type'), node);
    bind(name, variadic ? undefined : value, node);
    const type = variadic ? node.children.at(-2) : node.get('type');
    return [{ name: name.text, type: type && simpleName(type.text), variadic }];
  });
}

export function readMethod(reader: JavaContext, node: SyntaxNode): void {
  const nameNode = node.get('name');
  if (!nameNode) return;
  const kind = node.type.includes('constructor') ? 'constructor' : 'method';
  reader.define(specOf(reader, kind, node, nameNode), (draft) => {
    const modifiers = node.find('modifiers');
    reader.read(modifiers);
    bindTypeParameters(reader, node);
    draft.result = reader.declaredValue(node.get('type'), node);
    const parameters = readParameters(reader, node.get('parameters'));
    draft.parameters = node.type.startsWith('compact') ? reader.type?.draft.parameters : parameters;
    draft.overrides =
      OBJECT_METHODS.has(`${draft.name}/${parameters.length}`) ||
      modifiers?.children.some(({ text }) => /^@(java\.lang\.)?Override$/.test(text));
    for (const part of [node.find('throws'), node.get('value'), draft.body]) reader.read(part);
  });
}

export function readFields(reader: JavaContext, node: SyntaxNode): void {
  const { builder } = reader;
  const declarators = node.getAll('declarator');
  const modifiers = node.find('modifiers');
  const isConstant =
    node.type === 'constant_declaration' || (modifiers?.has('static') && modifiers.has('final'));
  let value: Value;
  for (const declarator of declarators) {
    const nameNode = declarator.get('name');
    if (!nameNode) continue;
    const spec = specOf(reader, isConstant ? 'constant' : 'field', node, nameNode);
    if (declarators.length > 1) Object.assign(spec, { node: declarator, signatureStart: undefined });
    const field = reader.define(
      { ...spec, body: declarator.get('value'), accessors: listAccessors(node, nameNode.text) },
      (draft) => {
        if (declarator === declarators[0]) {
          reader.read(modifiers);
          value = reader.declaredValue(node.get('type'), node);
        }
        draft.value = declarator.get('dimensions') ? undefined : value;
        reader.read(draft.body);
      },
    );
    // In a class inside a method, it hides that method's locals.
    if (builder.isLocal) builder.local(field.name, field.value);
  }
}

/** Its name has a space, so that nothing can refer to it. */
export function readAnonymousClass(
  reader: JavaContext,
  body: SyntaxNode,
  at: SyntaxNode,
  parent: NamedType,
): void {
  const name = `new ${parent.name}`;
  const node = body.parent ?? body;
  reader.define(
    {
      kind: 'class',
      visibility: 'private',
      node,
      nameNode: at,
      name,
      body,
      ...inheritance([parent], node),
      container: reader.holder,
    },
    (draft) => reader.inType({ draft, parent }, body),
  );
}

export function readEnumConstant(reader: JavaContext, node: SyntaxNode): void {
  const nameNode = node.get('name');
  if (!nameNode || !reader.type) return;
  const { name, self } = reader.type.draft;
  const spec = specOf(reader, 'variant', node, nameNode);
  reader.define({ ...spec, visibility: 'public', value: instanceOf(self) }, ({ body }) => {
    reader.read(node.find('modifiers'));
    reader.construct(nameNode, { name, value: self }, node.get('arguments'));
    if (body) readAnonymousClass(reader, body, nameNode, { name, value: self });
  });
}

/** A component is a field and, with `parameters`, the method that reads it. */
function readComponents(reader: JavaContext, list: SyntaxNode, record: Draft): Parameter[] {
  return readParameters(reader, list, (nameNode, value, node) => {
    const traits = { value, result: value, parameters: [], container: record };
    reader.builder.define({ kind: 'field', visibility: 'public', node, nameNode, ...traits });
  });
}

export function readType(reader: JavaContext, node: SyntaxNode, kind: SymbolKind): void {
  const { builder } = reader;
  const [nameNode, body] = [node.get('name'), node.get('body')];
  if (!nameNode || !body) return;
  const members = body.children.flatMap((one) =>
    one.type === 'enum_body_declarations' ? one.children : one,
  );
  const generated = generatedFor(node, members);
  const isInMethod = reader.holder !== reader.type?.draft;
  const { currentScope: scope } = builder;

  reader.define(specOf(reader, kind, node, nameNode), (draft) => {
    if (isInMethod) {
      draft.visibility = 'private';
      builder.local(draft.name, draft.self, { from: node.start, scope });
    }
    draft.open = generated.open;
    bindTypeParameters(reader, node);
    reader.read(node.find('modifiers'));
    reader.read(node.get('permits'));

    const superclass = node.get('superclass')?.children.at(-1);
    const interfaces = (node.get('interfaces') ?? node.find('extends_interfaces'))?.find('type_list');
    const supertypes = [superclass ?? [], interfaces?.children ?? []]
      .flat()
      .map((one) => reader.namedType(one));
    const inherited = inheritance(supertypes, node);
    draft.supertypes = inherited.supertypes;
    draft.generated = [...inherited.generated, ...generated.names, ...(kind === 'enum' ? ENUM_METHODS : [])];

    const components = node.get('parameters');
    if (components) draft.parameters = readComponents(reader, components, draft);
    else if (generated.constructors) draft.parameters = [{ name: 'fields', variadic: true }];
    else if (kind !== 'interface' && !members.some(({ type }) => type === 'constructor_declaration'))
      draft.parameters = [];
    reader.inType({ draft, parent: superclass && supertypes[0] }, body);
  });
}
