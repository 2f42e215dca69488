import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import type { Value } from '../values.ts';

/** A type as it is written somewhere, by its last name. */
export interface NamedType {
  name: string;
  value: Value;
}

interface TypeBody {
  draft: Draft;
  /** Its superclass. */
  parent: NamedType | undefined;
}

/** The reader's position in the file, for the functions that read declarations. */
export abstract class JavaContext extends TreeReader {
  /** The innermost definition. Classes inside methods are symbols too, since what they inherit is in scope there. */
  holder: Draft | undefined;
  type: TypeBody | undefined;

  define(spec: DefinitionSpec, inside: (draft: Draft) => void): Draft {
    const outer = this.holder;
    const defined = this.builder.define(spec, (draft) => inside((this.holder = draft)));
    this.holder = outer;
    return defined;
  }

  inType(type: TypeBody, body: SyntaxNode): void {
    const outer = this.type;
    this.type = type;
    this.readChildren(body);
    this.type = outer;
  }

  abstract namedType(node: SyntaxNode): NamedType;
  abstract declaredValue(type: SyntaxNode | undefined, declarator?: SyntaxNode): Value;
  abstract construct(at: SyntaxNode, type: NamedType | undefined, args: SyntaxNode | undefined): void;
}
