import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from './file-symbols.ts';
import type { SymbolsBuilder } from './symbols-builder.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import type { Value } from './values.ts';

/** Walks one file's tree and tells `builder` what it finds. */
export abstract class TreeReader {
  readonly builder: SymbolsBuilder;

  constructor(builder: SymbolsBuilder) {
    this.builder = builder;
  }

  /** Records the uses in a node, and returns its value where that is known. */
  abstract read(node: SyntaxNode | undefined, kind?: UseKind, call?: CallShape): Value;

  readChildren(node: SyntaxNode | undefined): undefined {
    if (node) for (const child of node.children) this.read(child);
  }
}
