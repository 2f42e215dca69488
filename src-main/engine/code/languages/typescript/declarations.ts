import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { readClass, readMembers } from './classes.ts';
import { defineDeclared, type Declaration, type Declared, type ScriptContext } from './context.ts';
import { readFunction } from './functions.ts';
import { readExportedNames } from './imports.ts';
import { propertyName } from './nodes.ts';
import { bindTypeParameters, readTypeName } from './types.ts';
import { defineValue, readVariable } from './variables.ts';

function readEnum(reader: ScriptContext, body: SyntaxNode | undefined): void {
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
export function readDeclaration(reader: ScriptContext, node: SyntaxNode, declared: Declared): boolean {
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

/** An alias has the members of its object types, and inherits from whatever else it is made of. */
function readAliasedType(reader: ScriptContext, node: SyntaxNode, alias: Draft): void {
  if (node.type === 'object_type') readMembers(reader, node, alias);
  else if (node.type === 'intersection_type')
    node.children.forEach((part) => readAliasedType(reader, part, alias));
  else if (node.type === 'function_type') reader.builder.scope(() => readFunction(reader, node));
  else (alias.supertypes ??= []).push(readTypeName(reader, node));
}

export function readExport(reader: ScriptContext, statement: SyntaxNode): void {
  for (const decorator of statement.getAll('decorator')) reader.read(decorator);
  const declaration = statement.get('declaration');
  const value = statement.get('value') ?? (statement.has('=') ? statement.children[0] : undefined);
  const name = statement.has('=') ? '=' : 'default';
  if (declaration) {
    readDeclaration(reader, declaration, { statement, exported: statement.has('default') ? name : true });
  } else if (value?.type === 'identifier') {
    reader.builder.exports?.push({ name, value: reader.read(value) });
  } else if (value) {
    defineValue(reader, value, { statement, exported: name });
  } else {
    readExportedNames(reader, statement);
  }
}
