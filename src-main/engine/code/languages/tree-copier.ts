import type { Tree, TreeCursor } from 'tree-sitter';
import { FieldTable } from './field-table.ts';
import type { Extractor } from './language.ts';
import { describeType, type NodeType } from './node-type.ts';
import { SyntaxNode } from './syntax-tree.ts';

const MAX_DEPTH = 1000;

const asciiSet = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const IN_NAME = asciiSet(/\w/);
const AFTER_NAME = asciiSet(/[\s,.;:=<>(){}[\]]/);
const BLANK = asciiSet(/[ \t\r\n]/);
const STARTS_NODE = asciiSet(/[\w([{"'@]/);

const UNKNOWN = -1;
const codeOf = (character: string): number => character.charCodeAt(0);
const OPEN_PARENTHESIS = codeOf('(');
const CLOSE_PARENTHESIS = codeOf(')');
const COMMA = codeOf(',');
const DOT = codeOf('.');
const SEMICOLON = codeOf(';');

export class TooDeepError extends Error {}

/** Where a name ends, if the text leaves no doubt. Otherwise 0. */
function endOfName(source: string, start: number): number {
  let end = start;
  while (IN_NAME[source.charCodeAt(end)]) end += 1;
  return end > start && AFTER_NAME[source.charCodeAt(end)] ? end : 0;
}

/** The shortcut for a plain `a.b.c`, in a grammar where the node has the fields `object` and `field`. */
export function dottedName(nameType: string, field: string): (node: SyntaxNode) => boolean {
  const isDotted = (text: string): boolean => /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)+$/.test(text);
  const split = (node: SyntaxNode): true => {
    const dot = node.source.lastIndexOf('.', node.end - 1);
    if (endOfName(node.source, node.start) < dot) split(node.append(node.type, 'object', node.start, dot));
    else node.append('identifier', 'object', node.start, dot);
    node.append(nameType, field, dot + 1, node.end);
    return true;
  };
  return (node) => node.end - node.start < 200 && isDotted(node.text) && split(node);
}

function skipBlanks(source: string, at: number): number {
  while (BLANK[source.charCodeAt(at)]) at += 1;
  return at;
}

/** Where arguments need no brackets, as in `halt (a || b), c`, the first may have its own. */
function opensList({ source, start, field }: SyntaxNode): boolean {
  return field !== undefined && !BLANK[source.charCodeAt(start - 1)];
}

function isAccessDot(parent: SyntaxNode, { isAccess }: NodeType, at: number): boolean {
  return isAccess && parent.children.length > 0 && IN_NAME[parent.source.charCodeAt(at + 1)] === 1;
}

/**
 * Copies the trees of one grammar. Each question to the cursor costs as much as parsing a token, so it asks few: where
 * a tree has no errors, the text and the grammar mostly tell a node's start, its field and the punctuation around it.
 */
export class TreeCopier {
  /** By id plus one, which puts the id of `ERROR` first. */
  readonly #types = Array.from<NodeType | undefined>({ length: 1024 });
  readonly #fields: (string | undefined)[] = [];
  /** The types of `}` and `]`, by character code, once they have been met. */
  readonly #closers = Array.from<NodeType | undefined>({ length: 128 });
  readonly #table: FieldTable;
  readonly #shortcuts: Map<string, NodeType['shortcut']>;
  #infers = false;

  constructor({ grammar, shortcuts = {} }: Extractor) {
    this.#table = new FieldTable(grammar);
    this.#shortcuts = new Map(Object.entries(shortcuts));
  }

  /** Without `infers` it takes longer, and must give the same. */
  copy(tree: Tree, source: string, infers = !tree.rootNode.hasError): SyntaxNode {
    const cursor = tree.walk();
    const root = new SyntaxNode(cursor.nodeType, undefined, 0, source.length, source);
    this.#infers = infers;
    this.#copyChildren(cursor, root, this.#typeAt(cursor), 0);
    return root;
  }

  #copyChildren(cursor: TreeCursor, parent: SyntaxNode, parentType: NodeType, depth: number): void {
    if (depth > MAX_DEPTH) throw new TooDeepError();
    if (!cursor.gotoFirstChild()) return;
    const { source } = parent;
    const { places, isList, startsWithChild } = parentType;
    const infers = this.#infers;
    /** Where the next child starts, if that is known. */
    let next = infers && depth > 0 ? parent.start : UNKNOWN;
    /** The character that closes the bracket which is open. */
    let closer = 0;
    let filled = 0;

    do {
      const code = next === UNKNOWN ? 0 : source.charCodeAt(next);
      if (code === OPEN_PARENTHESIS && isList && next === parent.start && opensList(parent)) {
        closer = CLOSE_PARENTHESIS;
        next += 1;
      } else if (
        (code === COMMA && closer !== 0) ||
        (code === DOT && isAccessDot(parent, parentType, next))
      ) {
        next += 1;
      } else {
        const type = this.#typeAt(cursor);
        const { name, role } = type;
        if (role === 'token' || role === 'ignored') {
          if (role === 'token') parent.appendToken(name, type.id);
          next = code === type.firstCode && source.startsWith(name, next) ? next + name.length : UNKNOWN;
          if (type.closer !== 0) closer = type.closer;
          else if (name.length === 1 && type.firstCode === closer) closer = 0;
        } else {
          let field: string | undefined;
          if (places) {
            const open = infers ? (parentType.masks[type.id] ??= places.takenBy(name)) & ~filled : 0;
            const isCertain = open !== 0 && (open & (open - 1)) === 0;
            field = isCertain ? places.fields[31 - Math.clz32(open)] : this.#fieldAt(cursor);
            filled |= (isCertain ? open : 1 << places.fields.indexOf(field)) & places.single;
          }
          let start = next;
          if (startsWithChild && parent.children.length + parent.tokens.length === 0) start = parent.start;
          else if (!type.startsAtText || !STARTS_NODE[code]) start = cursor.startIndex;
          const end = (role === 'name' && endOfName(source, start)) || cursor.endIndex;
          const node = parent.append(name, field, start, end);
          if (role === 'branch' && !type.shortcut?.(node)) this.#copyChildren(cursor, node, type, depth + 1);
          if (end === parent.end && end > start) break;
          next = infers ? end : UNKNOWN;
        }
      }
      if (next === UNKNOWN) continue;
      next = skipBlanks(source, next);
      if (next + 1 === parent.end && this.#finishes(parent, parentType, closer)) break;
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }

  /** Deals with a node's last character, if that is the bracket or semicolon that ends it. */
  #finishes(node: SyntaxNode, { isStatement }: NodeType, closer: number): boolean {
    const last = node.source.charCodeAt(node.end - 1);
    if (last !== closer) return last === SEMICOLON && isStatement;
    const token = this.#closers[last];
    if (token) node.appendToken(token.name, token.id);
    return token !== undefined || last === CLOSE_PARENTHESIS;
  }

  #fieldAt(cursor: TreeCursor): string | undefined {
    const id = cursor.currentFieldId;
    return id ? (this.#fields[id] ??= cursor.currentFieldName) : undefined;
  }

  #typeAt(cursor: TreeCursor): NodeType {
    const id = cursor.nodeTypeId;
    return (this.#types[(id + 1) & 0xffff] ??= this.#learn(id, cursor));
  }

  #learn(id: number, { nodeType: name, nodeIsNamed }: TreeCursor): NodeType {
    const type = describeType({ id, name, named: nodeIsNamed }, this.#table, this.#shortcuts.get(name));
    if (!nodeIsNamed && (name === '}' || name === ']')) this.#closers[type.firstCode] = type;
    return type;
  }
}
