import type { Visibility } from '#contract/symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, superOf, type Value } from '../values.ts';
import { defineDeclared, type Declared, type ScriptContext } from './context.ts';
import { readDeclaredType, readFunction } from './functions.ts';
import { isFunction, propertyName } from './nodes.ts';
import { bindTypeParameters, readType, readTypeName } from './types.ts';

const METHODS = new Set(['method_definition', 'method_signature', 'abstract_method_signature']);
const FIELDS = new Set(['public_field_definition', 'field_definition', 'property_signature']);

function visibilityOf(member: SyntaxNode, name: SyntaxNode): Visibility {
  if (name.type === 'private_property_identifier') return 'private';
  return (member.find('accessibility_modifier')?.text as Visibility | undefined) ?? 'public';
}

function readMethod(reader: ScriptContext, node: SyntaxNode, nameNode: SyntaxNode, type: Draft): void {
  const { builder } = reader;
  const name = propertyName(nameNode);
  const isAccessor = node.has('get') || node.has('set');
  const kind = name === 'constructor' ? 'constructor' : isAccessor ? 'field' : 'method';
  const defineField = (parameter: SyntaxNode, value: Value): void => {
    const field = parameter.get('pattern');
    if (!field || !(parameter.find('accessibility_modifier') || parameter.has('readonly'))) return;
    const visibility = visibilityOf(parameter, field);
    builder.define({ kind: 'field', visibility, node: parameter, nameNode: field, container: type, value });
  };
  builder.define(
    {
      kind,
      name,
      node,
      nameNode,
      body: node.get('body'),
      visibility: visibilityOf(node, nameNode),
      overrides: node.find('override_modifier') !== undefined,
    },
    (draft) => {
      const receiver = node.has('static') ? type.self : instanceOf(type.self);
      readFunction(reader, node, { draft, receiver, onParameter: defineField });
    },
  );
}

function readField(reader: ScriptContext, node: SyntaxNode, nameNode: SyntaxNode): void {
  const value = node.get('value');
  const annotation = node.get('type');
  const method = !annotation && isFunction(value) ? value : undefined;
  reader.builder.define(
    {
      kind: method ? 'method' : 'field',
      name: propertyName(nameNode),
      node,
      nameNode,
      body: method ? method.get('body') : value,
      visibility: visibilityOf(node, nameNode),
    },
    (draft) => {
      for (const decorator of node.getAll('decorator')) reader.read(decorator);
      if (method) return readFunction(reader, method, { draft });
      draft.value = reader.read(value);
      if (annotation) readDeclaredType(reader, annotation, draft);
    },
  );
}

/** Untyped classes declare a field by assigning to it. */
function defineAssignedFields(
  reader: ScriptContext,
  body: SyntaxNode,
  type: Draft,
  declared: Set<string>,
): void {
  const visit = (node: SyntaxNode): void => {
    const target = node.type === 'assignment_expression' ? node.get('left') : undefined;
    const nameNode = target?.get('object')?.type === 'this' ? target.get('property') : undefined;
    if (nameNode && !declared.has(nameNode.text)) {
      declared.add(nameNode.text);
      const right = node.get('right');
      const made = right?.type === 'new_expression' ? right.get('constructor') : undefined;
      const value =
        made?.type === 'identifier' ? instanceOf(reader.builder.lookUp(made.text, made)) : undefined;
      reader.builder.define({
        kind: 'field',
        visibility: 'public',
        node,
        nameNode,
        body: right,
        container: type,
        value,
      });
    }
    if (node.type !== 'class_body') node.children.forEach(visit);
  };
  reader.builder.scope(() => body.children.forEach(visit));
}

/** The body of a class, an interface or an object type. */
export function readMembers(reader: ScriptContext, body: SyntaxNode, type: Draft): void {
  const declared = new Set<string>();
  for (const member of body.children) {
    const nameNode = member.get('name') ?? member.get('property');
    if (nameNode) declared.add(propertyName(nameNode));
    if (nameNode && METHODS.has(member.type)) readMethod(reader, member, nameNode, type);
    else if (nameNode && FIELDS.has(member.type)) readField(reader, member, nameNode);
    else if (member.type === 'decorator' || member.type === 'class_static_block') reader.read(member);
    else readType(reader, member);
    if (member.type === 'index_signature') type.open = true;
  }
  if (reader.typed || body.type !== 'class_body') return;
  defineAssignedFields(reader, body, type, declared);
  type.open ||= /Object\.(assign|definePropert\w+)\(\s*this\b|\bthis\[[^\]]+\] ?=[^=]/.test(body.text);
}

function readHeritage(reader: ScriptContext, node: SyntaxNode): Value[] {
  const clauses = node.find('class_heritage')?.children ?? node.findAll('extends_type_clause');
  return clauses.flatMap((clause) => {
    if (clause.type === 'extends_type_clause')
      return clause.children.map((type) => readTypeName(reader, type));
    if (clause.type === 'implements_clause') {
      // An interface gives a class no members.
      readType(reader, clause);
      return [];
    }
    readType(reader, clause.get('type_arguments'));
    return [reader.read(clause.type === 'extends_clause' ? clause.get('value') : clause, 'type')];
  });
}

/** A class or an interface. */
export function readClass(reader: ScriptContext, node: SyntaxNode, declared: Declared): void {
  const { builder } = reader;
  const body = node.get('body');
  const kind = node.type === 'interface_declaration' ? 'interface' : 'class';
  defineDeclared(
    reader,
    declared,
    { kind, nameNode: declared.nameNode ?? node.get('name'), body },
    (draft) => {
      for (const decorator of node.getAll('decorator')) reader.read(decorator);
      bindTypeParameters(reader, node);
      draft.supertypes = readHeritage(reader, node);
      builder.local('this', instanceOf(draft.self));
      builder.local('super', superOf(draft.self));
      if (body) readMembers(reader, body, draft);
    },
  );
}
