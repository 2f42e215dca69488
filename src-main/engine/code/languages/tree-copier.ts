import type { Tree, TreeCursor } from 'tree-sitter';
import type { Extractor } from './language.ts';
import { SyntaxNode } from './syntax-tree.ts';

const MAX_DEPTH = 1000;
/** Formatters add and drop these, and the tree's shape says all that they do. */
const PUNCTUATION = new Set([',', ';', '.', '(', ')', '"', "'", '\n']);
const IGNORED = /comment$|^line_continuation$/;
/** Names and literals, which are read as text whatever parts a grammar gives them. */
const LEAVES =
  /^(((type|field|property|package|namespace|shorthand_property)_)?identifier|constant|name|true|false|none|this|self|integer|number|(int|decimal_integer)_literal|string_(start|content|fragment|end))$/;

/** How to copy the nodes of one type. */
interface NodeType {
  id: number;
  name: string;
  role: 'branch' | 'leaf' | 'token' | 'ignored';
  hasFields: boolean;
  isLeaf: ((node: SyntaxNode) => boolean) | undefined;
}

/** A grammar lists its types of node, as its `node-types.json` has them. */
interface Grammar {
  nodeTypeInfo?: { type: string; named: boolean; fields?: object }[];
}

export class TooDeepError extends Error {}

function roleOf(name: string, isNamed: boolean): NodeType['role'] {
  if (!isNamed) return PUNCTUATION.has(name) ? 'ignored' : 'token';
  if (IGNORED.test(name)) return 'ignored';
  return LEAVES.test(name) ? 'leaf' : 'branch';
}

/** Copies the trees of one grammar, in one walk with a cursor. */
export class TreeCopier {
  /** By id plus one, which puts the id of `ERROR` first. */
  readonly #types = Array.from<NodeType | undefined>({ length: 1024 });
  readonly #fields: (string | undefined)[] = [];
  readonly #withoutFields: Set<string>;
  readonly #leaves: Map<string, NodeType['isLeaf']>;

  constructor({ grammar, leaves = {} }: Extractor) {
    const { nodeTypeInfo = [] } = grammar as Grammar;
    this.#withoutFields = new Set(
      nodeTypeInfo
        .filter(({ named, fields = {} }) => named && Object.keys(fields).length === 0)
        .map(({ type }) => type),
    );
    this.#leaves = new Map(Object.entries(leaves));
  }

  copy(tree: Tree, source: string): SyntaxNode {
    const cursor = tree.walk();
    const root = new SyntaxNode(cursor.nodeType, undefined, 0, source.length, source);
    this.#copyChildren(cursor, root, this.#typeAt(cursor), 0);
    return root;
  }

  #copyChildren(cursor: TreeCursor, parent: SyntaxNode, { hasFields }: NodeType, depth: number): void {
    if (depth > MAX_DEPTH) throw new TooDeepError();
    if (!cursor.gotoFirstChild()) return;
    do {
      const type = this.#typeAt(cursor);
      if (type.role === 'token') parent.appendToken(type.name, type.id);
      else if (type.role !== 'ignored') {
        const field = hasFields ? this.#fieldAt(cursor) : undefined;
        const node = parent.append(type.name, field, cursor.startIndex, cursor.endIndex);
        if (type.role === 'branch' && !type.isLeaf?.(node)) this.#copyChildren(cursor, node, type, depth + 1);
        // Whatever follows has no text.
        if (node.end === parent.end && node.end > node.start) break;
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }

  #fieldAt(cursor: TreeCursor): string | undefined {
    const id = cursor.currentFieldId;
    return id ? (this.#fields[id] ??= cursor.currentFieldName) : undefined;
  }

  #typeAt(cursor: TreeCursor): NodeType {
    const id = cursor.nodeTypeId;
    return (this.#types[(id + 1) & 0xffff] ??= this.#describe(id, cursor));
  }

  #describe(id: number, { nodeType: name, nodeIsNamed }: TreeCursor): NodeType {
    const hasFields = !this.#withoutFields.has(name);
    return { id, name, role: roleOf(name, nodeIsNamed), hasFields, isLeaf: this.#leaves.get(name) };
  }
}
