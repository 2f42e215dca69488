import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { Scope, Value } from '../values.ts';
import { propertyName, readClass } from './classes.ts';
import { isFunction, readFunction } from './functions.ts';
import type { ScriptReader } from './reader.ts';
import { bindTypeParameters, readAliasedType, readType } from './types.ts';
import { readVariable } from './variables.ts';

export interface Declared {
  /** The whole statement, with any `export` before the declaration. */
  statement: SyntaxNode;
  /** A string gives the name under which it is exported. */
  exported: boolean | string;
  /** For a function or class that takes its name from what it is assigned to. */
  nameNode?: SyntaxNode;
}

type Declaration = Pick<DefinitionSpec, 'kind' | 'body' | 'open'> & { nameNode: SyntaxNode | undefined };

/** Defines something, and exports it where the statement says so. One with no name is called `default`. */
export function defineDeclared(
  reader: ScriptReader,
  { statement, exported }: Declared,
  { nameNode, ...declaration }: Declaration,
  inside?: (draft: Draft) => void,
): Draft {
  const { builder } = reader;
  const decorator = statement.getAll('decorator').at(-1);
  const draft = builder.define(
    {
      ...declaration,
      node: statement,
      nameNode: nameNode ?? statement,
      name: nameNode ? propertyName(nameNode) : 'default',
      signatureStart: decorator?.end,
      visibility: exported || reader.ambient ? 'public' : 'private',
    },
    inside,
  );
  const isTopLevel = typeof exported === 'string' || !isInNamespace(statement);
  if (exported && isTopLevel && draft.self) {
    builder.exports?.push({ name: exported === true ? draft.name : exported, value: draft.self });
  }
  return draft;
}

export function isInNamespace({ parent }: SyntaxNode): boolean {
  return parent !== undefined && (parent.type === 'statement_block' || isInNamespace(parent));
}

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function walkPattern(
  reader: ScriptReader,
  pattern: SyntaxNode | undefined,
  value: Value,
  bind: (name: SyntaxNode, value: Value) => void,
): void {
  switch (pattern?.type) {
    case undefined:
    case 'this':
      return;
    case 'identifier':
      return bind(pattern, value);
    case 'shorthand_property_identifier_pattern':
      return bind(pattern, reader.builder.member(value, pattern));
    case 'pair_pattern': {
      const key = pattern.get('key');
      const part =
        key?.type === 'property_identifier' ? reader.builder.member(value, key) : void reader.read(key);
      return walkPattern(reader, pattern.get('value'), part, bind);
    }
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      reader.read(pattern.get('right'));
      return walkPattern(reader, pattern.get('left'), value, bind);
    default:
      for (const part of pattern?.children ?? []) {
        walkPattern(reader, part, pattern?.type === 'object_pattern' ? value : undefined, bind);
      }
  }
}

export function bindPattern(reader: ScriptReader, pattern: SyntaxNode, value: Value, scope?: Scope): void {
  walkPattern(reader, pattern, value, (name, part) => reader.builder.local(name.text, part, { scope }));
}

/** A function, a class or any other value, defined under the name that `declared` gives it. */
export function defineValue(reader: ScriptReader, value: SyntaxNode, declared: Declared): void {
  const nameNode = declared.nameNode ?? value.get('name');
  if (value.type === 'class') return readClass(reader, value, declared);
  if (isFunction(value) || value.type === 'method_definition') {
    defineDeclared(
      reader,
      declared,
      { kind: 'function', nameNode, body: value.get('body'), open: true },
      (draft) => readFunction(reader, value, { draft }),
    );
    return;
  }
  defineDeclared(reader, declared, { kind: 'constant', nameNode: declared.nameNode, body: value }, (draft) =>
    readInitialValue(reader, value, draft),
  );
}

function methodIn(entry: SyntaxNode): SyntaxNode | undefined {
  const value = entry.get('value');
  return entry.type === 'method_definition' ? entry : isFunction(value) ? value : undefined;
}

/** The object in `{…} as const` or `Object.freeze({…})`. */
function frozenIn(value: SyntaxNode | undefined): SyntaxNode | undefined {
  if (value?.type === 'as_expression' && value.has('const')) return value.children[0];
  const isFrozen = value?.type === 'call_expression' && value.children[0]?.text === 'Object.freeze';
  return isFrozen ? value.get('arguments')?.children[0] : undefined;
}

/** An object literal that holds code, or is frozen, gives its variable members. One that is plain data does not. */
export function readInitialValue(
  reader: ScriptReader,
  initial: SyntaxNode | undefined,
  variable: Draft,
): void {
  if (initial?.type === 'satisfies_expression') {
    readType(reader, initial.children[1]);
    return readInitialValue(reader, initial.children[0], variable);
  }
  const value = frozenIn(initial) ?? initial;
  const isCode = (entry: SyntaxNode): boolean =>
    entry.type === 'shorthand_property_identifier' || !!methodIn(entry);
  if (value?.type !== 'object' || (value === initial && !value.children.some(isCode))) {
    variable.value = reader.read(initial);
    return;
  }
  for (const node of value.children) {
    const nameNode = node.get('name') ?? node.get('key') ?? node;
    if (!/property_identifier$|^string$/.test(nameNode.type)) {
      variable.open = true;
      reader.read(node);
      continue;
    }
    const method = methodIn(node);
    const body = method ? method.get('body') : node.get('value');
    const kind = method && !method.has('get') && !method.has('set') ? 'method' : 'field';
    const name = propertyName(nameNode);
    reader.builder.define(
      { kind, visibility: 'public', node, nameNode, name, body, container: variable },
      (draft) => {
        if (method) readFunction(reader, method, { draft, receiver: variable.self });
        else draft.value = reader.read(body ?? node);
      },
    );
    reader.builder.treatAsComment(node);
  }
}

function readEnum(reader: ScriptReader, body: SyntaxNode | undefined): void {
  for (const node of body?.children ?? []) {
    const nameNode = node.get('name') ?? node;
    const value = node.get('value');
    const name = propertyName(nameNode);
    reader.builder.define({ kind: 'variant', visibility: 'public', node, nameNode, name, body: value }, () =>
      reader.read(value),
    );
  }
}

/** False when the node declares nothing. */
export function readDeclaration(reader: ScriptReader, node: SyntaxNode, declared: Declared): boolean {
  const define = (
    kind: Declaration['kind'],
    body: SyntaxNode | undefined,
    inside: (draft: Draft) => void,
  ): true => {
    defineDeclared(
      reader,
      declared,
      { kind, nameNode: node.get('name'), body, open: kind === 'function' },
      inside,
    );
    return true;
  };
  switch (node.type) {
    case 'function_declaration':
    case 'generator_function_declaration':
    case 'function_signature':
      return define('function', node.get('body'), (draft) => readFunction(reader, node, { draft }));
    case 'class_declaration':
    case 'abstract_class_declaration':
    case 'interface_declaration':
      readClass(reader, node, declared);
      return true;
    case 'type_alias_declaration': {
      const aliased = node.get('value');
      return define('type', aliased, (draft) => {
        bindTypeParameters(reader, node);
        if (aliased) readAliasedType(reader, aliased, draft);
      });
    }
    case 'enum_declaration':
      return define('enum', node.get('body'), () => readEnum(reader, node.get('body')));
    case 'internal_module':
    case 'module':
      return define('module', node.get('body'), () => reader.readChildren(node.get('body')));
    case 'lexical_declaration':
    case 'variable_declaration':
    case 'using_declaration':
      for (const declarator of node.findAll('variable_declarator'))
        readVariable(reader, declarator, declared);
      return true;
    case 'ambient_declaration': {
      const outer = reader.ambient;
      const [inner] = node.children;
      if (inner?.type === 'statement_block') {
        reader.ambient = true;
        reader.readChildren(inner);
      } else if (inner) {
        reader.ambient ||= inner.type.endsWith('module');
        readDeclaration(reader, inner, declared);
      }
      reader.ambient = outer;
      return true;
    }
    default:
      return false;
  }
}
