import type { Visibility } from '#contract/symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import type { Value } from '../values.ts';

/** The file, class, module or method whose statements are being read. */
interface Body {
  type?: Draft;
  /** Of the next method. */
  visibility: Visibility;
  methods: Map<string, Draft>;
  /** Locals bound before this offset are not visible. */
  start: number;
}

/** The reader's position in the file, for the functions that read declarations. */
export abstract class RubyContext extends TreeReader {
  body: Body = { visibility: 'public', methods: new Map(), start: 0 };

  within(body: Body, inside: () => void): void {
    const outer = this.body;
    this.body = body;
    inside();
    this.body = outer;
  }

  /** The target of an assignment, a parameter or a pattern. */
  bind(node: SyntaxNode, value?: Value): void {
    const isName =
      node.type === 'identifier' || (node.type === 'hash_key_symbol' && node.parent?.children.length === 1);
    const method = node.type === 'call' ? node.get('method') : undefined;
    if (isName) this.builder.local(node.text, value, { from: node.start });
    else if (method)
      this.builder.member(
        this.read(node.get('receiver')),
        method,
        'call',
        { positional: 1 },
        `${method.text}=`,
      );
    else if (/^(constant|scope_resolution|element_reference|\w+_reference_pattern)$/.test(node.type))
      this.read(node);
    else for (const child of node.children) this.bind(child);
  }
}
