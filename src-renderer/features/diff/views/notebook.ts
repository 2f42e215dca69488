import { diffArrays } from 'diff';
import { findNodeAtLocation, getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import type { Side } from '#contract/change.ts';

export type Output = { kind: 'text' | 'error'; text: string } | { kind: 'image'; dataUrl: string };

export interface Cell {
  id: string | undefined;
  type: string;
  /** Each with its line in the file. A cell that is saved as one string has the same for all. */
  lines: { text: string; line: number }[];
  source: string;
  outputs: Output[];
  /** For comparing: the outputs as saved, and everything else but the execution count. */
  savedOutputs: string;
  metadata: string;
}

export interface CellLine extends Record<Side, number | null> {
  kind: 'context' | 'removed' | 'added';
  text: string;
}

export interface CellChange extends Record<Side, Cell | null> {
  /** Counted from 1, in the tip unless it was removed. */
  number: number;
  lines: CellLine[];
  /** Empty for a cell that is the same, added or removed. */
  differs: ('type' | 'source' | 'outputs' | 'metadata')[];
}

export type NotebookView =
  | { kind: 'cells'; cells: CellChange[]; language: string; hasOtherSettings: boolean }
  | { kind: 'unreadable'; reason: string };

interface Notebook {
  cells: Cell[];
  language: string;
  metadata: string;
}

type Json = Record<string, unknown>;

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
// eslint-disable-next-line no-control-regex -- tracebacks are saved with their terminal colours
const COLOUR_CODE = /\x1b\[[\d;]*[A-Za-z]/g;

const recordOf = (value: unknown): Json =>
  typeof value === 'object' && value !== null ? (value as Json) : {};
/** Jupyter saves text as a string or as a list of lines. */
const textOf = (value: unknown, joint = ''): string =>
  [value]
    .flat()
    .filter((part) => typeof part === 'string')
    .join(joint);

/** HTML and scripts are never drawn: a result shows as its picture, or else as its plain text. */
function readOutput({ output_type: type, text, traceback, ename, evalue, data }: Json): Output {
  if (type === 'stream') return { kind: 'text', text: textOf(text).replace(COLOUR_CODE, '') };
  if (type === 'error')
    return {
      kind: 'error',
      text: (textOf(traceback, '\n') || textOf([ename, evalue], ': ')).replace(COLOUR_CODE, ''),
    };
  const forms = recordOf(data);
  const image = IMAGE_TYPES.find((one) => one in forms);
  if (image)
    return { kind: 'image', dataUrl: `data:${image};base64,${textOf(forms[image]).replace(/\s/g, '')}` };
  if ('image/svg+xml' in forms) return { kind: 'image', dataUrl: svgUrl(textOf(forms['image/svg+xml'])) };
  return {
    kind: 'text',
    text: textOf(forms['text/plain']) || `A result in ${Object.keys(forms).join(', ') || 'no format'}`,
  };
}

/** In an `img`, an SVG runs no script and loads nothing. */
export const svgUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;

function readCell(node: Node, lineAt: (offset: number) => number): Cell {
  const { id, cell_type: type, source, outputs, execution_count: _, ...rest } = recordOf(getNodeValue(node));
  const sourceNode = node.children?.findLast(({ children }) => children?.[0]?.value === 'source')
    ?.children?.[1];
  const lines: Cell['lines'] = [];
  let isLineOpen = false;
  for (const { value, offset } of sourceNode?.children ?? (sourceNode ? [sourceNode] : [])) {
    for (const part of textOf(value).match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const text = part.replace(/\r?\n$/, '');
      const open = isLineOpen ? lines.at(-1) : undefined;
      if (open) open.text += text;
      else lines.push({ text, line: lineAt(offset) });
      isLineOpen = !part.endsWith('\n');
    }
  }
  const results = (Array.isArray(outputs) ? outputs : []).map(recordOf);
  return {
    id: typeof id === 'string' ? id : undefined,
    type: textOf(type),
    lines,
    source: textOf(source),
    outputs: results.map(readOutput),
    savedOutputs: JSON.stringify(results.map((output) => ({ ...output, execution_count: null }))),
    metadata: JSON.stringify(rest),
  };
}

/** Gives the reason, as a phrase, where the text is not a notebook. */
function readNotebook(text: string): Notebook | string {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  let [line, counted] = [1, 0];
  // Offsets are asked for in order.
  const lineAt = (offset: number): number => {
    for (; counted < offset; counted += 1) if (text[counted] === '\n') line += 1;
    return line;
  };
  if (/^<{7} /m.test(text)) return 'has conflict markers';
  if (!root || errors[0]) return `is not valid JSON, from line ${lineAt(errors[0]?.offset ?? 0)}`;
  const cells = root.children?.findLast(({ children }) => children?.[0]?.value === 'cells')?.children?.[1];
  if (cells?.type !== 'array') return 'has no list of cells, as notebooks have had since format 4';
  const metadataNode = findNodeAtLocation(root, ['metadata']);
  const { widgets: _, ...metadata } = recordOf(metadataNode && getNodeValue(metadataNode));
  return {
    cells: (cells.children ?? []).map((cell) => readCell(cell, lineAt)),
    language:
      textOf(recordOf(metadata.language_info).name) ||
      textOf(recordOf(metadata.kernelspec).language) ||
      'python',
    metadata: JSON.stringify(metadata),
  };
}

function compareLines(base: Cell | null, tip: Cell | null): CellLine[] {
  const [before, after] = [[...(base?.lines ?? [])], [...(tip?.lines ?? [])]];
  const parts = diffArrays(
    before.map(({ text }) => text),
    after.map(({ text }) => text),
  );
  return parts.flatMap(({ added, removed, value }) =>
    value.map((text): CellLine => ({
      kind: added ? 'added' : removed ? 'removed' : 'context',
      text,
      base: added ? null : (before.shift()?.line ?? null),
      tip: removed ? null : (after.shift()?.line ?? null),
    })),
  );
}

/** Cells are the same by id or by text. Of the rest, those that take each other's place are one edited cell. */
function pairCells(before: Cell[], after: Cell[]): Record<Side, Cell | null>[] {
  const comparator = (a: Cell, b: Cell): boolean =>
    (a.id !== undefined && a.id === b.id) || a.source === b.source;
  const [olds, news] = [[...before], [...after]];
  const pairs: Record<Side, Cell | null>[] = [];
  let gone: Cell[] = [];
  const takeGone = (count: number): void =>
    void pairs.push(...gone.splice(0, count).map((base) => ({ base, tip: null })));
  for (const { added, removed, count } of diffArrays(before, after, { comparator })) {
    if (removed) gone = olds.splice(0, count);
    else if (!added) takeGone(gone.length);
    for (const tip of removed ? [] : news.splice(0, count)) {
      const sharesLine = ({ type, lines }: Cell): boolean =>
        type === tip.type &&
        (gone.length === count || lines.some(({ text }) => text.trim() && tip.source.includes(text)));
      const at = added ? gone.findIndex(sharesLine) : -1;
      takeGone(Math.max(at, 0));
      pairs.push({ base: (added ? at >= 0 && gone.shift() : olds.shift()) || null, tip });
    }
  }
  takeGone(gone.length);
  return pairs;
}

/** A side that does not exist is null. */
export function compareNotebooks(texts: Record<Side, string | null>): NotebookView {
  const [base, tip] = [texts.base, texts.tip].map((text) => (text === null ? null : readNotebook(text)));
  if (typeof tip === 'string') return { kind: 'unreadable', reason: `The notebook ${tip}.` };
  if (typeof base === 'string') return { kind: 'unreadable', reason: `The old version ${base}.` };
  const cells = pairCells(base?.cells ?? [], tip?.cells ?? []).map((pair): CellChange => {
    const differsIn = (key: keyof Cell): boolean =>
      Boolean(pair.base && pair.tip && pair.base[key] !== pair.tip[key]);
    return {
      ...pair,
      number:
        1 + ((pair.tip ? tip?.cells.indexOf(pair.tip) : pair.base && base?.cells.indexOf(pair.base)) ?? 0),
      lines: compareLines(pair.base, pair.tip),
      differs: (['type', 'source', 'outputs', 'metadata'] as const).filter((part) =>
        differsIn(part === 'outputs' ? 'savedOutputs' : part),
      ),
    };
  });
  return {
    kind: 'cells',
    cells,
    language: (tip ?? base)?.language ?? 'python',
    hasOtherSettings: Boolean(base && tip && base.metadata !== tip.metadata),
  };
}

export const isChanged = ({ base, tip, differs }: CellChange): boolean => !base || !tip || differs.length > 0;

/** The cell whose source is on this line of the file. */
export function cellAt(
  cells: readonly CellChange[],
  side: Side,
  line: number | null,
): CellChange | undefined {
  return line === null ? undefined : cells.find(({ lines }) => lines.some((one) => one[side] === line));
}
