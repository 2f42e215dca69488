import type { Draft } from '../symbols-builder.ts';
import { TreeReader } from '../tree-reader.ts';
import type { Value } from '../values.ts';

/** The module, class or function whose statements are being read. */
export interface Body {
  kind: 'module' | 'class' | 'function';
  /** The class, or the class of a method. */
  type?: ClassBody;
  /** What a method calls its receiver. */
  receiver?: string;
  /** Whether the receiver is the class itself. */
  isOnClass?: boolean;
  /** What a function returns or yields, other than `None`. */
  results?: Value[];
  /** What has been assigned here. In a function, the names that belong to an outer scope. */
  names: Map<string, Draft | undefined>;
}

interface ClassBody {
  draft: Draft;
  members: Body['names'];
}

/** The reader's position in the file, for the functions that read declarations. */
export abstract class PythonContext extends TreeReader {
  body: Body = { kind: 'module', names: new Map() };

  within(body: Body, inside: () => void): void {
    const outer = this.body;
    this.body = body;
    inside();
    this.body = outer;
  }
}
