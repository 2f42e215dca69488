import type { ReadingPlan } from '#contract/overview.ts';

/** The path of the node that holds the folded files. No folder can have it. */
export const FOLDED = '/';

export interface TreeNode {
  /** A folder's ends in a slash, since a change can turn a file into a folder of the same name. */
  path: string;
  /** Folders that hold only one another share a node, named like `src/main/java`. */
  name: string;
  /** Where a file is, if the rows above it do not say. */
  folder?: string;
  /** Null for a file. */
  children: TreeNode[] | null;
  /** Every file at or below this node, in the tree's order. */
  files: string[];
}

export interface TreeRow {
  node: TreeNode;
  depth: number;
  parent: TreeRow | null;
  /** Among its siblings, counted from 1. */
  position: number;
  siblings: number;
}

const collator = new Intl.Collator('en', { numeric: true });

function foldersFirst(a: TreeNode, b: TreeNode): number {
  return Number(a.children === null) - Number(b.children === null) || collator.compare(a.name, b.name);
}

function nodesUnder(folder: string, paths: readonly string[]): TreeNode[] {
  const byEntry = Map.groupBy(paths, (path) => path.slice(0, path.indexOf('/', folder.length) + 1) || path);
  const nodes = [...byEntry].map(([path, within]): TreeNode => {
    if (!path.endsWith('/')) return { path, name: path.slice(folder.length), children: null, files: [path] };
    const name = path.slice(folder.length, -1);
    const children = nodesUnder(path, within);
    const [only] = children;
    if (children.length === 1 && only?.children) return { ...only, name: `${name}/${only.name}` };
    return { path, name, children, files: children.flatMap((child) => child.files) };
  });
  return nodes.sort(foldersFirst);
}

export function buildTree(paths: readonly string[]): TreeNode[] {
  return nodesUnder('', paths);
}

/** A flat list in reading order, and then one node that holds the folded files. */
export function buildReadingList(paths: readonly string[], plan: ReadingPlan): TreeNode[] {
  const listed = new Set(paths);
  const leaves = (files: readonly { path: string }[]): TreeNode[] =>
    files
      .filter(({ path }) => listed.has(path))
      .map(({ path }) => {
        const cut = path.lastIndexOf('/');
        const folder = path.slice(0, Math.max(cut, 0));
        return { path, name: path.slice(cut + 1), folder, children: null, files: [path] };
      });
  const children = leaves(plan.folded);
  const files = children.map(({ path }) => path);
  const folded = { path: FOLDED, name: `Folded away (${files.length})`, children, files };
  return [...leaves(plan.order), ...(files.length > 0 ? [folded] : [])];
}

export function visibleRows(
  nodes: readonly TreeNode[],
  isExpanded: (folder: string) => boolean,
  parent: TreeRow | null = null,
): TreeRow[] {
  return nodes.flatMap((node, index) => {
    const row = {
      node,
      parent,
      depth: parent ? parent.depth + 1 : 0,
      position: index + 1,
      siblings: nodes.length,
    };
    return node.children && isExpanded(node.path)
      ? [row, ...visibleRows(node.children, isExpanded, row)]
      : [row];
  });
}

/** Every word must be in the path or in a renamed file's old path, in any case, and none of those that start with `!`. */
export function filterPaths(
  paths: readonly string[],
  filter: string,
  oldPathOf?: (path: string) => string | null | undefined,
): readonly string[] {
  const words = filter
    .toLowerCase()
    .split(/\s+/)
    .filter((word) => word !== '' && word !== '!');
  if (words.length === 0) return paths;
  return paths.filter((path) => {
    const text = `${path} ${oldPathOf?.(path) ?? ''}`.toLowerCase();
    return words.every((word) =>
      word.startsWith('!') ? !text.includes(word.slice(1)) : text.includes(word),
    );
  });
}
