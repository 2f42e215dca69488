import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import type { ScriptContext } from './context.ts';
import { readFunction } from './functions.ts';
import { loadedModule } from './imports.ts';
import { isFunction, isModuleExports, propertyName } from './nodes.ts';
import { defineValue } from './variables.ts';

const COMPUTED_EXPORTS = /\bexports\[|\(\s*(module\.)?exports\s*[,)]/;

/** Whether the file hands its exports to code that may add to them. */
export function hasComputedExports(source: string): boolean {
  return COMPUTED_EXPORTS.test(source);
}

function exportValue(
  reader: ScriptContext,
  statement: SyntaxNode,
  nameNode: SyntaxNode | undefined,
  value: SyntaxNode,
): void {
  const name = nameNode ? propertyName(nameNode) : '=';
  const isAlias = /^(identifier|shorthand_property_identifier|member_expression|assignment_expression)$/.test(
    value.type,
  );
  if (isAlias || loadedModule(value) || reader.builder.isLocal)
    reader.builder.exports?.push({ name, value: reader.read(value) });
  else defineValue(reader, value, { statement, exported: name, nameNode });
}

function exportObject(reader: ScriptContext, object: SyntaxNode): void {
  for (const entry of object.children) {
    const key = entry.get('key') ?? entry.get('name') ?? entry;
    const spread = entry.type === 'spread_element' ? loadedModule(entry.children[0]) : undefined;
    if (spread) {
      reader.builder.import({ ...spread, name: '*', exported: true });
    } else if (entry.type === 'spread_element' || key.type === 'computed_property_name') {
      reader.builder.open = true;
      reader.read(entry);
    } else {
      exportValue(reader, entry, key, entry.get('value') ?? entry);
    }
  }
}

/** `Type.prototype.name = function` and `object.name = function`, at the top of a file. */
function defineAttachedMethod(
  reader: ScriptContext,
  node: SyntaxNode,
  object: SyntaxNode,
  nameNode: SyntaxNode,
): boolean {
  const method = node.get('right');
  const onPrototype = object.get('property')?.text === 'prototype';
  const holder = onPrototype ? object.get('object') : object;
  if (reader.builder.isLocal || !method || !isFunction(method) || holder?.type !== 'identifier') return false;
  const owner = reader.read(holder);
  reader.builder.define(
    { kind: 'method', visibility: 'public', node, nameNode, body: method.get('body'), owner },
    (draft) => readFunction(reader, method, { draft, receiver: onPrototype ? instanceOf(owner) : owner }),
  );
  return true;
}

/** An assignment may export something or attach a method. The export named `=` is the module's own value. */
export function readAssignment(reader: ScriptContext, node: SyntaxNode): Value {
  const left = node.get('left');
  const right = node.get('right');
  const object = left?.type === 'member_expression' ? left.get('object') : undefined;
  const property = left?.get('property');
  if (!right) return reader.readChildren(node);

  if (isModuleExports(left)) {
    if (isModuleExports(right.get('left'))) return reader.read(right);
    if (right.type === 'object') exportObject(reader, right);
    else exportValue(reader, node, undefined, right);
    return undefined;
  }
  if (object && property) {
    if (isModuleExports(object)) return void exportValue(reader, node, property, right);
    if (defineAttachedMethod(reader, node, object, property)) return undefined;
  }
  // In untyped code, assigning to a member makes it.
  reader.read(object && !reader.typed ? object : left);
  return reader.read(right);
}
