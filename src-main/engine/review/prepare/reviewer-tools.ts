import type { Symbols } from '../../code/symbols/index.ts';
import { createTools, type ReviewTool, type ShownLines } from '../../models/tools/index.ts';
import type { Group } from './manifest.ts';
import { narrowed, type Material } from './material.ts';
import type { ReadFile } from './read-file.ts';

const NAMES = ['read_file', 'read_diff', 'list_files', 'grep', 'find_symbols', 'find_references'];
const LEFT_OUT = '[Hunks that your prompt shows are left out.]';

export const pathIn = (input: unknown): string | undefined => (input as { path?: string } | null)?.path;

interface ToolOptions {
  /** `read_diff` with no path gives the patch of these. By default, all. */
  files?: readonly ReadFile[];
  /** `read_diff` leaves these out. */
  inPrompt?: Group['shown'];
  onShown?: (lines: ShownLines) => void;
}

/** The definitions are the same for every pass. */
export function reviewerTools(
  { statics, source, files: all }: Material,
  symbols: Symbols,
  { files = all, inPrompt = new Set(), onShown }: ToolOptions = {},
): ReviewTool[] {
  const readDiffOf = (some: readonly ReadFile[]): ReviewTool | undefined => {
    const unshown = some.flatMap(({ diff, hunks }) => {
      const left = diff.hunks.filter((_, index) => !inPrompt.has(hunks[index] as ReadFile['hunks'][number]));
      return left.length === 0 && hunks.length > 0 ? [] : { ...diff, hunks: left };
    });
    const setting = { source: narrowed(statics, unshown, source.whyWithheld), symbols, onShown };
    return createTools(setting).find(({ name }) => name === 'read_diff');
  };
  const withoutShownHunks = (whole: ReviewTool): ReviewTool => ({
    ...whole,
    async run(input, signal) {
      if ((input as { commit?: string }).commit) return whole.run(input, signal);
      const text = await (readDiffOf(pathIn(input) ? all : files) ?? whole).run(input, signal);
      return inPrompt.size > 0 ? `${LEFT_OUT}\n${text}` : text;
    },
  });
  return createTools({ source, symbols, onShown })
    .filter(({ name }) => NAMES.includes(name))
    .map((tool) => (tool.name === 'read_diff' ? withoutShownHunks(tool) : tool));
}
