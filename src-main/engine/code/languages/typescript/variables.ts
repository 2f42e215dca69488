import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { readClass } from './classes.ts';
import { defineDeclared, type Declared, type ScriptContext } from './context.ts';
import { readDeclaredType, readFunction } from './functions.ts';
import { bindLoadedModule } from './imports.ts';
import { isFunction, isModuleExports, propertyName } from './nodes.ts';
import { bindPattern, walkPattern } from './patterns.ts';
import { readType } from './types.ts';

function isReassigned({ source, text }: SyntaxNode): boolean {
  const assignments = new RegExp(`(?<![\\w$.])${text.replaceAll('$', '\\$')} ?=[^=>]`, 'g');
  return (source.match(assignments)?.length ?? 0) > 1;
}

/** One declarator of a `const`, `let`, `var` or `using`. TypeScript's grammar gives the last as an assignment. */
export function readVariable(reader: ScriptContext, declarator: SyntaxNode, whole: Declared): void {
  const { builder } = reader;
  const declaration = declarator.parent as SyntaxNode;
  const pattern = declarator.get('name') ?? declarator.get('left');
  const annotation = declarator.get('type');
  const initial = declarator.get('value') ?? declarator.get('right');
  if (!pattern || (initial && !whole.exported && bindLoadedModule(reader, pattern, initial))) return;
  const isConstant = !declaration.has('let') && !declaration.has('var');

  if (builder.isLocal) {
    const value = reader.read(initial);
    // Without a type, a variable may later be given anything.
    const held = annotation ? readType(reader, annotation) : isConstant || reader.typed ? value : undefined;
    return bindPattern(reader, pattern, held, declaration.has('var') ? reader.functionScope : undefined);
  }

  const kind = isConstant ? 'constant' : 'variable';
  if (pattern.type !== 'identifier') {
    readType(reader, annotation);
    return walkPattern(reader, pattern, reader.read(initial), (nameNode, value) => {
      defineDeclared(reader, { ...whole, statement: nameNode }, { kind, nameNode }).value = value;
    });
  }

  const declared = declaration.children.length === 1 ? whole : { ...whole, statement: declarator };
  const isCode = !annotation && (isFunction(initial) || initial?.type === 'class');
  if (initial && isCode && (isConstant || !isReassigned(pattern))) {
    return defineValue(reader, initial, { ...declared, nameNode: pattern });
  }
  const variable = defineDeclared(reader, declared, { kind, nameNode: pattern, body: initial }, (draft) => {
    readInitialValue(reader, initial, draft);
    if (annotation) readDeclaredType(reader, annotation, draft);
  });
  // `var app = module.exports = {}` makes whatever is later put on `app` an export.
  for (let link = initial; link?.type === 'assignment_expression'; link = link.get('right')) {
    if (isModuleExports(link.get('left'))) builder.exports?.push({ name: '=', value: variable.self });
  }
}

/** A function, a class or any other value, defined under the name that `declared` gives it. */
export function defineValue(reader: ScriptContext, value: SyntaxNode, declared: Declared): void {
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
function readInitialValue(reader: ScriptContext, initial: SyntaxNode | undefined, variable: Draft): void {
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
