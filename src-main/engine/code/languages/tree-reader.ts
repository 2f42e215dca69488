import type { FactsBuilder } from './facts-builder.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import type { Value } from './values.ts';

/** Walks one file's tree and tells `facts` what it finds. */
export abstract class TreeReader {
  readonly facts: FactsBuilder;

  constructor(facts: FactsBuilder) {
    this.facts = facts;
  }

  /** Returns the node's value, where that is known. */
  abstract read(node: SyntaxNode | undefined): Value;

  readChildren(node: SyntaxNode | undefined): undefined {
    if (node) for (const child of node.children) this.read(child);
  }
}
