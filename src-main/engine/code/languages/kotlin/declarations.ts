import type { SymbolKind, Visibility } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, type Value } from '../values.ts';

/** The reader's position in the file, for the functions that read declarations. */
export abstract class KotlinContext extends TreeReader {
  type: Draft | undefined;
  /** What `this` is. */
  self: Value;

  withSelf(self: Value, inside: () => void): void {
    const outer = this.self;
    this.self = self;
    inside();
    this.self = outer;
  }

  inType(type: Draft | undefined, body: SyntaxNode | undefined): void {
    const outer = this.type;
    this.type = type;
    this.withSelf(instanceOf(type?.self), () => this.read(body));
    this.type = outer;
  }

  declaredValue(type: SyntaxNode | undefined): Value {
    return instanceOf(this.read(type));
  }

  readSupertype(specifier: SyntaxNode): Value {
    const written = specifier.children.at(-1);
    const parts = written?.type === 'explicit_delegation' ? written.children : [written];
    return parts.map((part) => this.read(part))[0];
  }
}

const isTypeNode = ({ type }: SyntaxNode): boolean => type.endsWith('_type');

function hasModifier(node: SyntaxNode | undefined, word: string): boolean {
  return node?.find('modifiers')?.children.some(({ text }) => text === word) ?? false;
}

function specOf(kind: SymbolKind, node: SyntaxNode, nameNode: SyntaxNode): DefinitionSpec {
  const modifiers = node.find('modifiers');
  const visibility = (modifiers?.find('visibility_modifier')?.text ?? 'public') as Visibility;
  let signatureStart = modifiers?.children.findLast(({ type }) => type === 'annotation')?.end ?? node.start;
  while (/\s/.test(node.source.charAt(signatureStart))) signatureStart += 1;
  return { kind, node, nameNode, visibility, signatureStart, overrides: hasModifier(node, 'override') };
}

function readHead(reader: KotlinContext, node: SyntaxNode): void {
  reader.read(node.find('modifiers'));
  reader.read(node.find('type_parameters'));
}

/** The grammar lists a function's parameters, their modifiers and their defaults side by side. */
function readParameters(reader: KotlinContext, list: SyntaxNode | undefined, type?: Draft): Parameter[] {
  const parameters: Parameter[] = [];
  let modifiers: SyntaxNode | undefined;
  for (const node of list?.children ?? []) {
    const last = parameters.at(-1);
    if (node.type !== 'parameter' && node.type !== 'class_parameter') {
      reader.read(node);
      if (node.type === 'parameter_modifiers') modifiers = node;
      else if (last) last.optional = true;
      continue;
    }
    const nameNode = node.find('identifier');
    if (!nameNode) continue;
    const variadic = (modifiers ?? node.find('modifiers'))?.children.some(({ text }) => text === 'vararg');
    modifiers = undefined;
    const only = last?.variadic || last?.only ? 'keyword' : undefined;
    parameters.push({
      name: nameNode.text,
      optional: node.has('=') || undefined,
      variadic: variadic || undefined,
      only,
    });

    const declared = reader.declaredValue(node.children.find(isTypeNode));
    const value = variadic ? undefined : declared;
    for (const part of node.children) if (part !== nameNode && !isTypeNode(part)) reader.read(part);
    if (type && (node.has('val') || node.has('var')))
      reader.builder.define({ ...specOf('field', node, nameNode), value });
    else reader.builder.local(nameNode.text, value);
  }
  return parameters;
}

export function readFunction(reader: KotlinContext, node: SyntaxNode): void {
  const { builder, type } = reader;
  const nameNode = node.get('name');
  const list = node.find('function_value_parameters');
  const body = node.find('function_body');
  const types = node.children.filter(isTypeNode);
  const receiver = types.find(({ start }) => start < (list?.start ?? 0));
  const inside = (draft?: Draft): void => {
    readHead(reader, node);
    const self = receiver ? reader.declaredValue(receiver) : reader.self;
    const parameters = readParameters(reader, list);
    const result = reader.declaredValue(types.find((one) => one !== receiver));
    // Their defaults are written on the declaration that they implement.
    if (draft?.overrides || hasModifier(node, 'actual')) for (const one of parameters) one.optional = true;
    if (draft) Object.assign(draft, { parameters, result });
    reader.withSelf(self, () => reader.read(body));
  };
  if (!nameNode) return builder.scope(inside);
  const isMember = node.parent?.type.endsWith('class_body') === true && type !== undefined;
  builder.define(
    { ...specOf(isMember && !builder.isLocal ? 'method' : 'function', node, nameNode), body },
    inside,
  );
}

export function readConstructor(reader: KotlinContext, node: SyntaxNode): void {
  const { builder, type } = reader;
  const list = node.find('function_value_parameters');
  if (!type || !list) return;
  const keyword = node.source.lastIndexOf('constructor', list.start);
  const nameNode = new SyntaxNode('identifier', undefined, keyword, list.start, node);
  const spec = { ...specOf('constructor', node, nameNode), name: type.name, result: instanceOf(type.self) };
  builder.define({ ...spec, body: node.find('block') }, (draft) => {
    draft.parameters = readParameters(reader, list);
    for (const part of node.children) if (part !== list) reader.read(part);
  });
}

export function readProperty(reader: KotlinContext, node: SyntaxNode): void {
  const { builder } = reader;
  const variable = node.find('variable_declaration') ?? node.find('multi_variable_declaration');
  const nameNode = variable?.find('identifier');
  const read = (): Value => {
    const declared = reader.declaredValue(variable?.children.find(isTypeNode));
    const values = node.children.map((part) => (part === variable ? undefined : reader.read(part)));
    const initial = node.has('=') && variable ? values[node.children.indexOf(variable) + 1] : undefined;
    return variable?.children.some(isTypeNode) ? declared : initial;
  };
  if (builder.isLocal || !variable || !nameNode) {
    const value = read();
    if (nameNode) builder.local(nameNode.text, value, { from: node.end });
    else reader.read(variable);
    return;
  }
  const kind = hasModifier(node, 'const') ? 'constant' : reader.type ? 'field' : 'variable';
  const body = node.children[node.children.indexOf(variable) + 1];
  builder.define({ ...specOf(kind, node, nameNode), body }, (draft) => (draft.value = read()));
}

export function readClass(reader: KotlinContext, node: SyntaxNode): void {
  const nameNode = node.get('name');
  const body = node.find('class_body') ?? node.find('enum_class_body');
  if (!nameNode) return;
  const kind = node.has('interface') ? 'interface' : hasModifier(node, 'enum') ? 'enum' : 'class';
  reader.builder.define({ ...specOf(kind, node, nameNode), body }, (draft) => {
    readHead(reader, node);
    const primary = node.find('primary_constructor')?.find('class_parameters');
    const parameters = readParameters(reader, primary, draft);
    const isConstructed = kind === 'class' && node.has('class') && !hasModifier(node, 'actual');
    // A companion's `invoke` is called as a constructor is.
    if (
      isConstructed &&
      (primary || !body?.find('secondary_constructor')) &&
      !/\boperator fun (<.*> )?invoke\b/.test(node.text)
    )
      draft.parameters = parameters;
    draft.supertypes = node.find('delegation_specifiers')?.children.map((one) => reader.readSupertype(one));
    reader.inType(draft, body);
  });
}

/** Its members are reached through the class around it, so they are listed as that class's. */
export function readCompanion(reader: KotlinContext, node: SyntaxNode): void {
  const nameNode = node.find('identifier');
  if (nameNode) reader.builder.define({ ...specOf('field', nameNode, nameNode), value: reader.type?.self });
  for (const part of node.children) if (part !== nameNode) reader.read(part);
}

/** An enum entry or a type alias. */
export function readNamed(reader: KotlinContext, node: SyntaxNode, kind: SymbolKind): void {
  const nameNode = node.find('identifier');
  if (!nameNode) return;
  const value = kind === 'variant' ? instanceOf(reader.type?.self) : undefined;
  reader.builder.define({ ...specOf(kind, node, nameNode), body: node.find('class_body'), value }, () => {
    for (const part of node.children) if (part !== nameNode) reader.read(part);
  });
}
