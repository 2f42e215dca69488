import { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import type { ScriptContext } from './context.ts';

/** For finding members, these are as good as their argument. `await` is read as doing nothing. */
const TRANSPARENT = new Set(['Promise', 'Readonly', 'Required', 'Partial', 'NonNullable', 'Awaited']);
const ABSENT = /^(null|undefined|void|false)$/;

/** What stands between a string's quotes, as a name. */
export function unquoted(string: SyntaxNode): SyntaxNode {
  return new SyntaxNode('identifier', undefined, string.start + 1, string.end - 1, string);
}

export function bindTypeParameters(reader: ScriptContext, node: SyntaxNode): void {
  for (const parameter of node.get('type_parameters')?.children ?? []) {
    for (const part of parameter.children) {
      // Kept apart from a value of the same name, which may be bound in the same scope.
      if (part.field === 'name') reader.builder.local(part.text, undefined, { from: 0 });
      else readType(reader, part);
    }
  }
}

/** Records the uses in the name of a type, and gives the type itself. */
export function readTypeName(reader: ScriptContext, node: SyntaxNode | undefined): Value {
  switch (node?.type) {
    case 'type_identifier':
    case 'identifier':
      return reader.builder.name(node, 'type');
    case 'nested_type_identifier':
    case 'nested_identifier':
    case 'member_expression': {
      const [qualifier, name] = node.children;
      const on =
        qualifier?.type === 'call_expression' ? reader.read(qualifier) : readTypeName(reader, qualifier);
      return name && reader.builder.member(on, name, 'type');
    }
    case 'generic_type':
      readType(reader, node.get('type_arguments'));
      return readTypeName(reader, node.get('name'));
    default:
      readType(reader, node);
      return undefined;
  }
}

/** Records the uses in a type, and gives a value of that type where it names just one. */
export function readType(reader: ScriptContext, node: SyntaxNode | undefined): Value {
  if (!node) return undefined;
  const { builder } = reader;
  switch (node.type) {
    case 'type_annotation':
    case 'parenthesized_type':
      return readType(reader, node.children[0]);
    case 'generic_type':
      if (TRANSPARENT.has(node.get('name')?.text ?? ''))
        return readType(reader, node.get('type_arguments')?.children[0]);
      return instanceOf(readTypeName(reader, node));
    case 'type_identifier':
    case 'nested_type_identifier':
    case 'member_expression':
      return instanceOf(readTypeName(reader, node));
    case 'lookup_type': {
      const [object, index] = node.children;
      const on = readType(reader, object);
      const key = index?.find('string');
      return key ? builder.member(on, unquoted(key)) : void readType(reader, index);
    }
    case 'this_type':
      return builder.lookUp('this', node);
    case 'union_type': {
      const values = node.children
        .filter(({ text }) => !ABSENT.test(text))
        .map((part) => readType(reader, part));
      return values.length === 1 ? values[0] : undefined;
    }
    case 'type_query':
    case 'call_expression':
    case 'computed_property_name':
      return node.type === 'type_query' ? reader.read(node.children[0]) : void reader.read(node);
    case 'function_type':
    case 'constructor_type':
    case 'method_signature':
    case 'call_signature':
    case 'construct_signature':
      return reader.read(node);
    case 'conditional_type':
    case 'index_signature':
      builder.scope(() => node.children.forEach((child) => readType(reader, child)));
      return undefined;
    case 'infer_type':
    case 'mapped_type_clause':
      builder.local(node.children[0]?.text ?? '');
      node.children.slice(1).forEach((child) => readType(reader, child));
      return undefined;
    default:
      for (const child of node.children) readType(reader, child);
      return undefined;
  }
}
