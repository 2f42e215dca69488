import type { DefinitionSpec, Draft, SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import type { Scope, Value } from '../values.ts';
import { isInNamespace, propertyName } from './nodes.ts';

/** The reader's position in the file, for the functions that read declarations. */
export abstract class ScriptContext extends TreeReader {
  readonly typed: boolean;
  /** Where `var` binds. Undefined outside every function. */
  functionScope: Scope | undefined;
  /** What the function being read returns. */
  results: Value[] = [];
  /** Inside `declare`, where everything is exported. */
  ambient = false;

  constructor(builder: SymbolsBuilder, typed: boolean) {
    super(builder);
    this.typed = typed;
  }
}

export interface Declared {
  /** The whole statement, with any `export` before the declaration. */
  statement: SyntaxNode;
  /** A string gives the name under which it is exported. */
  exported: boolean | string;
  /** For a function or class that takes its name from what it is assigned to. */
  nameNode?: SyntaxNode;
}

export type Declaration = Pick<DefinitionSpec, 'kind' | 'body' | 'open'> & {
  nameNode: SyntaxNode | undefined;
};
/** Defines something, and exports it where the statement says so. One with no name is called `default`. */
export function defineDeclared(
  reader: ScriptContext,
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
