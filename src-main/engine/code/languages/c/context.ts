import type { Visibility } from '#contract/symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import type { Value } from '../values.ts';

export type Identity = Pick<
  DefinitionSpec,
  'kind' | 'visibility' | 'nameNode' | 'name' | 'owner' | 'overrides'
>;

/** The reader's position in the file, for the functions that read declarations. */
export abstract class CContext extends TreeReader {
  /** The struct, union or class whose members are being read. */
  record: Draft | undefined;
  /** Of whatever is declared next. */
  access: Visibility = 'public';

  /** What a declarator's name defines, if `declaration` is a function's. */
  identify(nameNode: SyntaxNode, declaration: SyntaxNode): Identity {
    const isStatic =
      !this.record && declaration.findAll('storage_class_specifier').some(({ text }) => text === 'static');
    return { kind: 'function', nameNode, visibility: isStatic ? 'private' : this.access };
  }

  /** A definition with whatever stands before it. */
  wholeOf(node: SyntaxNode): SyntaxNode {
    return node;
  }

  /** In C, the prototype `f()` says nothing about the arguments. */
  leavesParametersOpen(list: SyntaxNode | undefined): boolean {
    return list?.children.length === 0;
  }

  within(record: Draft | undefined, access: Visibility, inside: () => void): void {
    const outer = { record: this.record, access: this.access };
    Object.assign(this, { record, access });
    inside();
    Object.assign(this, outer);
  }

  abstract readTagged(node: SyntaxNode, name?: SyntaxNode, whole?: SyntaxNode): Value;
}
