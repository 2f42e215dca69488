import { createTools, type ReviewTool, type ShownLines } from '../../models/tools/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { narrowed, type Material, type ReadFile } from './material.ts';

const NAMES = ['read_file', 'read_diff', 'list_files', 'grep', 'find_symbols', 'find_references'];

export const pathIn = (input: unknown): string | undefined => (input as { path?: string } | null)?.path;

/** The definitions are the same for every pass. `read_diff` with no path gives the patch of `files`. */
export function reviewerTools(
  { statics, source, files: all }: Material,
  symbols: Symbols,
  { files = all, onShown }: { files?: readonly ReadFile[]; onShown?: (lines: ShownLines) => void } = {},
): ReviewTool[] {
  const ofGroup = createTools({ source: narrowed(statics, files, source.whyWithheld), symbols, onShown });
  return createTools({ source, symbols, onShown })
    .map((tool, index): ReviewTool => {
      const forGroup = tool.name === 'read_diff' ? ofGroup[index] : undefined;
      return forGroup
        ? { ...tool, run: (input, signal) => (pathIn(input) ? tool : forGroup).run(input, signal) }
        : tool;
    })
    .filter(({ name }) => NAMES.includes(name));
}
