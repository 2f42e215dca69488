import type { Visibility } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { TreeReader } from '../tree-reader.ts';
import { instanceOf, type Value } from '../values.ts';
import { BASIC_TYPES, OFTEN_EMBEDDED } from './built-ins.ts';
import { UNNAMED } from './modules.ts';

function visibilityOf({ text }: SyntaxNode): Visibility {
  return /^\p{Lu}/u.test(text) ? 'public' : 'internal';
}

/** By convention `gopkg.in/yaml.v3` is `yaml`, and `example.com/go-git/v5` is `git`. */
function usualName(importPath: string): string | undefined {
  return /(\w+)([.-]go)?$/.exec(importPath.replace(/[./]v\d+$/, ''))?.[1];
}

export function readImport({ builder }: TreeReader, spec: SyntaxNode): void {
  const node = spec.get('path');
  if (!node) return;
  const module = node.text.slice(1, -1);
  const alias = spec.get('name')?.text;
  if (alias === undefined) builder.import({ node, module, local: usualName(module), form: UNNAMED });
  else if (alias === '.') builder.import({ node, module, name: '*' });
  else builder.import({ node, module, local: alias === '_' ? undefined : alias });
}

function parametersOf(signature: SyntaxNode | undefined): Parameter[] | undefined {
  return signature?.get('parameters')?.children.flatMap((node) => {
    const variadic = node.type === 'variadic_parameter_declaration' || undefined;
    const names = node.getAll('name');
    return (names.length > 0 ? names : [node]).map(({ text }) => ({ name: text, variadic }));
  });
}

function bindTypeParameters(reader: TreeReader, node: SyntaxNode): void {
  for (const parameter of node.get('type_parameters')?.children ?? []) {
    for (const name of parameter.getAll('name')) reader.builder.local(name.text);
    reader.read(parameter.get('type'), 'type');
  }
}

/** Binds the names from the body on, since `url *url.URL` must not hide its own type. Gives the first type. */
function readParameters(reader: TreeReader, list: SyntaxNode | undefined, from: number): Value {
  if (list?.type !== 'parameter_list') return reader.read(list, 'type');
  return list.children.map((parameter) => {
    const type = reader.read(parameter.get('type'), 'type');
    const value = parameter.type === 'parameter_declaration' ? instanceOf(type) : undefined;
    for (const name of parameter.getAll('name')) reader.builder.local(name.text, value, { from });
    return type;
  })[0];
}

/** Reads anything with parameters, in a scope that the caller has opened. Gives its first result. */
export function readSignatureAndBody(reader: TreeReader, node: SyntaxNode): Value {
  const body = node.get('body');
  const from = body?.start ?? node.end;
  readParameters(reader, node.get('parameters'), from);
  const result = readParameters(reader, node.get('result'), from);
  reader.read(body);
  return instanceOf(result);
}

export function readFunction(reader: TreeReader, node: SyntaxNode): void {
  const nameNode = node.get('name');
  if (!nameNode) return;
  const body = node.get('body');
  const isMethod = node.type !== 'function_declaration';
  const spec = { node, nameNode, body, parameters: parametersOf(node), takesReceiver: isMethod };
  const kind = isMethod ? 'method' : 'function';
  reader.builder.define({ ...spec, kind, visibility: visibilityOf(nameNode) }, (draft) => {
    bindTypeParameters(reader, node);
    const receiver = node.get('receiver');
    // In a receiver, the brackets declare names.
    for (const name of /\[(.*)\]/s.exec(receiver?.text ?? '')?.[1]?.split(',') ?? [])
      reader.builder.local(name.trim());
    draft.owner = readParameters(reader, receiver, body?.start ?? node.end);
    draft.result = readSignatureAndBody(reader, node);
  });
}

function embeddedName(type: SyntaxNode): SyntaxNode {
  const inner = type.get('name') ?? type.get('type');
  return inner ? embeddedName(inner) : type;
}

/** Any other library type may have any member, which hides the loss of one. */
function embed(into: Draft, node: SyntaxNode, type: Value): void {
  if (!OFTEN_EMBEDDED.test(node.text)) (into.supertypes ??= []).push(type);
}

function readFields(reader: TreeReader, list: SyntaxNode | undefined, struct: Draft): void {
  for (const node of list?.findAll('field_declaration') ?? []) {
    const typeNode = node.get('type');
    if (!typeNode) continue;
    const type = reader.read(typeNode, 'type');
    const names = node.getAll('name');
    if (names.length === 0) embed(struct, typeNode, type);
    const spec = { node, value: instanceOf(type), parameters: parametersOf(typeNode) };
    for (const nameNode of names.length > 0 ? names : [embeddedName(typeNode)])
      reader.builder.define({ ...spec, nameNode, kind: 'field', visibility: visibilityOf(nameNode) });
  }
}

export function readType(reader: TreeReader, node: SyntaxNode): void {
  const [nameNode, type] = [node.get('name'), node.get('type')];
  if (!nameNode || !type) return;
  const kind = type.type === 'struct_type' ? 'struct' : type.type === 'interface_type' ? 'interface' : 'type';
  const whole = node.parent?.children.length === 1 ? node.parent : node;
  const body = kind === 'struct' ? type.children[0] : kind === 'interface' ? type : undefined;
  reader.builder.define(
    { node: whole, nameNode, body, kind, visibility: visibilityOf(nameNode) },
    (draft) => {
      bindTypeParameters(reader, node);
      if (kind === 'struct') return readFields(reader, body, draft);
      if (kind === 'interface') {
        for (const method of type.findAll('method_elem')) readFunction(reader, method);
        const embedded = type.findAll('type_elem').flatMap(({ children }) => children);
        for (const one of embedded) embed(draft, one, reader.read(one, 'type'));
        return;
      }
      const underlying = reader.read(type, 'type');
      if (node.type === 'type_alias') draft.value = underlying;
      // It has that type's fields, and its methods too if that is an interface.
      else if (underlying && !BASIC_TYPES.has(type.text)) draft.supertypes = [underlying];
    },
  );
}

export function readVariables(reader: TreeReader, node: SyntaxNode): void {
  const { builder } = reader;
  const [typeNode, body] = [node.get('type'), node.get('value')];
  const readValues = (): ((index: number) => Value) => {
    const type = reader.read(typeNode, 'type');
    const values = body?.children.map((one) => reader.read(one));
    return (index) => (typeNode ? instanceOf(type) : values?.[index]);
  };
  const names = node.getAll('name');
  if (builder.isLocal) {
    const valueAt = readValues();
    return names.forEach(({ text }, index) => builder.local(text, valueAt(index), { from: node.end }));
  }

  const kind = node.type === 'const_spec' ? 'constant' : 'variable';
  const whole = node.parent?.children.length === 1 && !node.parent.type.endsWith('list') ? node.parent : node;
  let valueAt: ReturnType<typeof readValues> | undefined;
  for (const [index, nameNode] of names.entries()) {
    if (nameNode.text === '_') continue;
    builder.define({ node: whole, nameNode, body, kind, visibility: visibilityOf(nameNode) }, (draft) => {
      draft.value = (valueAt ??= readValues())(index);
    });
  }
  if (!valueAt) builder.scope(readValues);
}
