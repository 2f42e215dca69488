import type { Visibility } from '#contract/symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { Value } from '../values.ts';
import { readAnnotation } from './annotations.ts';
import type { Body, PythonContext } from './context.ts';
import { readExportList } from './quoted-names.ts';

export function visibilityOf(name: string): Visibility {
  return name.startsWith('_') && !name.endsWith('__') ? 'private' : 'public';
}

/** The first assignment defines a name. After a second, only an annotation still says what it holds. */
function define(
  { builder, body }: PythonContext,
  names: Body['names'],
  nameNode: SyntaxNode,
  node: SyntaxNode,
  value: Value,
): void {
  const name = nameNode.text;
  const known = names.get(name);
  if (known) {
    const isVariable = known.kind === 'field' || known.kind === 'variable' || known.kind === 'constant';
    if (!isVariable) known.parameters = undefined;
    else if (
      known.node.type === 'assignment' &&
      !known.node.get('type') &&
      node.get('right')?.type !== 'none'
    ) {
      known.value = known.body?.type === 'none' ? value : undefined;
    }
    return;
  }
  const kind = body.kind !== 'module' ? 'field' : name === name.toUpperCase() ? 'constant' : 'variable';
  const container = body.kind === 'function' ? body.type?.draft : undefined;
  names.set(
    name,
    builder.define({
      kind,
      visibility: visibilityOf(name),
      node,
      nameNode,
      body: node.get('right'),
      container,
      value,
    }),
  );
}

/** Binds the names in `target`, as symbols or as locals. `node` is what becomes their definition. */
export function assign(
  reader: PythonContext,
  target: SyntaxNode | undefined,
  node: SyntaxNode | undefined,
  value: Value,
): void {
  if (!target || !node) return;
  const { builder, body } = reader;
  if (target.type === 'identifier') {
    if (body.kind !== 'function') define(reader, body.names, target, node, value);
    else if (!body.names.has(target.text)) builder.local(target.text, value);
  } else if (target.type === 'attribute') {
    // Assigning to an attribute makes it, so it is no use of one.
    const [object, name] = target.children;
    if (name && body.type && object?.text === body.receiver)
      define(reader, body.type.members, name, node, value);
    else reader.read(object);
  } else if (target.type === 'subscript') {
    reader.read(target);
  } else {
    for (const part of target.children) assign(reader, part, part, undefined);
  }
}

export function readAssignment(reader: PythonContext, node: SyntaxNode): Value {
  const { builder, body } = reader;
  const target = node.get('left');
  const annotation = node.get('type');
  if (body.kind === 'module' && target?.text === '__all__') readExportList(reader, node.get('right'));
  const read = (): Value => {
    const value = reader.read(node.get('right'));
    const declared = annotation && readAnnotation(reader, annotation);
    return annotation && !/(Final|TypeAlias)$/.test(annotation.text) ? declared : value;
  };
  if (body.kind === 'function' || target?.type !== 'identifier' || body.names.has(target.text)) {
    const value = read();
    assign(reader, target, node, value);
    return value;
  }

  // The uses on the right belong to the new symbol, though they cannot see it yet.
  assign(reader, target, node, undefined);
  const draft = body.names.get(target.text);
  if (!draft) return undefined;
  body.names.delete(target.text);
  if (node.parent && draft.self)
    builder.treatAsComment(node.parent.type === 'expression_statement' ? node.parent : node);
  builder.attribute(draft, () => (draft.value = read()));
  body.names.set(target.text, draft);
  return draft.value;
}
