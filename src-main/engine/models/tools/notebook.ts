import { parseTree, findNodeAtLocation, type Node, type ParseError } from 'jsonc-parser';

const PLACEHOLDER = '"[left out]"';

/** A cell's results, the pictures pasted into it, and the saved state of widgets. */
function findOutputs(root: Node): Node[] {
  const cells = findNodeAtLocation(root, ['cells'])?.children ?? [];
  return [
    ...cells.flatMap((cell) => ['outputs', 'attachments'].map((key) => findNodeAtLocation(cell, [key]))),
    findNodeAtLocation(root, ['metadata', 'widgets']),
  ]
    .filter((node) => node !== undefined)
    .filter(({ children }) => children?.length)
    .sort((a, b) => a.offset - b.offset);
}

/** A Jupyter notebook's text without its outputs, which are data and often huge. No line moves. */
export function withoutNotebookOutputs(text: string): string {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  let [result, end] = ['', 0];
  for (const { offset, length } of root && errors.length === 0 ? findOutputs(root) : []) {
    result +=
      text.slice(end, offset) + PLACEHOLDER + text.slice(offset, offset + length).replace(/[^\n]+/g, '');
    end = offset + length;
  }
  return result + text.slice(end);
}
