import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import type { PythonContext } from './context.ts';
import { namesIn, readMembers } from './quoted-names.ts';

const TRANSPARENT = /(^|\.)(Optional|Union|Final|ClassVar|Annotated|Required|NotRequired|InitVar)$/;

function only(reader: PythonContext, parts: SyntaxNode[]): Value {
  const values = parts.filter(({ text }) => text !== 'None').map((part) => readAnnotation(reader, part));
  return values.length === 1 ? values[0] : undefined;
}

function readGeneric(reader: PythonContext, [origin, ...rest]: SyntaxNode[]): Value {
  const args = rest.flatMap((part) => (part.type === 'type_parameter' ? part.children : [part]));
  const name = origin?.text ?? '';
  const generic = reader.read(origin, 'type');
  if (name.endsWith('Literal')) return undefined;
  if (name.endsWith('Annotated')) args.splice(1).forEach((note) => reader.read(note));
  const value = only(reader, args);
  if (TRANSPARENT.test(name)) return value;
  return /(^|\.)[Tt]ype$/.test(name) ? undefined : instanceOf(generic);
}

function readQuoted({ builder }: PythonContext, node: SyntaxNode): Value {
  if (!/^["'][\w.]+((\[|, ?| ?\| ?)[\w.]+\]*)*["']$/.test(node.text)) return undefined;
  const values = namesIn(node).flatMap(([first, ...rest]) => {
    const last = (rest.at(-1) ?? first)?.text ?? '';
    if (!first || last === 'None' || TRANSPARENT.test(last)) return [];
    return [instanceOf(readMembers(builder, builder.name(first, 'type'), rest, 'type'))];
  });
  return values.length === 1 ? values[0] : undefined;
}

/** Records the uses in an annotation, and gives a value of that type where it names just one. */
export function readAnnotation(reader: PythonContext, node: SyntaxNode): Value {
  switch (node.type) {
    case 'type':
    case 'union_type':
    case 'binary_operator':
    case 'parenthesized_expression':
      return only(reader, node.children);
    case 'identifier':
    case 'attribute': {
      const type = reader.read(node, 'type');
      if (/(^|\.)Self$/.test(node.text)) return instanceOf(reader.body.type?.draft.self);
      return /(^|\.)(Any|object)$/.test(node.text) ? undefined : instanceOf(type);
    }
    case 'string':
      return readQuoted(reader, node);
    case 'generic_type':
    case 'subscript':
      return readGeneric(reader, node.children);
    default:
      return void reader.read(node);
  }
}
