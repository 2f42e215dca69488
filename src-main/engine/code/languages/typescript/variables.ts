import type { SyntaxNode } from '../syntax-tree.ts';
import { isModuleExports } from './commonjs.ts';
import {
  bindPattern,
  defineDeclared,
  defineValue,
  readInitialValue,
  walkPattern,
  type Declared,
} from './declarations.ts';
import { isFunction, readDeclaredType } from './functions.ts';
import { bindLoadedModule } from './imports.ts';
import type { ScriptReader } from './reader.ts';
import { readType } from './types.ts';

function isReassigned({ source, text }: SyntaxNode): boolean {
  const assignments = new RegExp(`(?<![\\w$.])${text.replaceAll('$', '\\$')} ?=[^=>]`, 'g');
  return (source.match(assignments)?.length ?? 0) > 1;
}

/** One declarator of a `const`, `let`, `var` or `using`. TypeScript's grammar gives the last as an assignment. */
export function readVariable(reader: ScriptReader, declarator: SyntaxNode, whole: Declared): void {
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
