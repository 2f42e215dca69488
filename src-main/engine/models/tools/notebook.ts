import { parseTree, findNodeAtLocation, type Node, type ParseError } from 'jsonc-parser';

const PLACEHOLDER = '"[left out]"';
const ENCODED_DATA = /(?<="(?:image|application|audio|video)\/[\w.+-]{1,60}": ?)"[\w+/=\\]*"/g;
/** Jupyter indents its files, so the outputs are the lines that stand further in than their key. */
const INDENTED_OUTPUTS = /^( +)"outputs": \[\r?\n(?:(?:\1 |[<=>|]{7})[^\n]*\n)*/gm;
const LATER_INDENTED_LINE = /(?<=\n) [^\n]*/g;

/** For a file that does not parse. It goes by the layout alone, and leaves conflict markers in. */
const withoutIndentedOutputs = (text: string): string =>
  text
    .replace(INDENTED_OUTPUTS, (outputs) => outputs.replace(LATER_INDENTED_LINE, ''))
    .replace(ENCODED_DATA, PLACEHOLDER);

/** A cell's results, the pictures pasted into it, and the saved state of widgets. */
function findOutputs(root: Node): Node[] {
  // Before format 4, the cells were in worksheets.
  const sheets = [root, ...(findNodeAtLocation(root, ['worksheets'])?.children ?? [])];
  const cells = sheets.flatMap((sheet) => findNodeAtLocation(sheet, ['cells'])?.children ?? []);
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
  // Python writes these numbers, which JSON lacks. Digits of the same length keep every offset.
  const json = text.replace(/\b(NaN|Infinity)\b/g, (word) => '1'.repeat(word.length));
  const root = parseTree(json, errors);
  if (!root || errors.length > 0) return withoutIndentedOutputs(text);
  let [result, end] = ['', 0];
  for (const { offset, length } of findOutputs(root)) {
    result +=
      text.slice(end, offset) + PLACEHOLDER + text.slice(offset, offset + length).replace(/[^\n]+/g, '');
    end = offset + length;
  }
  return result + text.slice(end);
}
