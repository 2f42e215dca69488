import type Parser from 'tree-sitter';

/** A whole syntax tree as plain objects, punctuation and comments included. */
export interface Node {
  type: string;
  named: boolean;
  /** Its field in its parent. */
  field: string | undefined;
  start: number;
  end: number;
  parent: Node | undefined;
  children: Node[];
}

export function copyTree(cursor: Parser.TreeCursor, parent?: Node): Node {
  const node: Node = {
    type: cursor.nodeType,
    named: cursor.nodeIsNamed,
    field: cursor.currentFieldName,
    start: cursor.startIndex,
    end: cursor.endIndex,
    parent,
    children: [],
  };
  if (cursor.gotoFirstChild()) {
    do node.children.push(copyTree(cursor, node));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return node;
}

export const isComment = ({ type }: Node): boolean => /^((line|block|multiline)_)?comment$/.test(type);

export const textOf = (source: string, { start, end }: Node): string => source.slice(start, end);

export const fieldOf = (node: Node, field: string): Node | undefined =>
  node.children.find((child) => child.field === field);

/** The node and all below it, in order. Nothing below a node for which `enter` is false is visited. */
export function descendants(root: Node, enter: (node: Node) => boolean = () => true): Node[] {
  const found: Node[] = [];
  const visit = (node: Node): void => {
    found.push(node);
    if (enter(node)) node.children.forEach(visit);
  };
  visit(root);
  return found;
}

/** For lists of node types, written with spaces between them. */
export const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/).filter(Boolean));
