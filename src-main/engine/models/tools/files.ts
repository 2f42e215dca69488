import picomatch from 'picomatch';
import { z } from 'zod';
import { printableName } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { describeFile, numbered } from './format.ts';
import { snapshotOn } from './subject.ts';
import { atSide, pathInput, readLines, defineReviewTool, sideInput, unreadable } from './tool.ts';

/** A file, a folder, or a glob. A glob with no slash matches at any depth. */
export function pathFilter(wanted = ''): (path: string) => boolean {
  if (wanted === '') return () => true;
  const folder = `${wanted.replace(/\/+$/, '')}/`;
  const matches = picomatch(wanted, {
    dot: true,
    basename: !wanted.includes('/'),
    nonegate: true,
    noextglob: true,
  });
  return (path) => `${path}/`.startsWith(folder) || matches(path);
}

const lineInput = z.int().min(1).optional();
export const linesInput = z.object({
  path: pathInput,
  side: sideInput,
  start_line: lineInput,
  end_line: lineInput,
});

export function describeLines({
  path,
  side,
  start_line: first,
  end_line: last,
}: z.infer<typeof linesInput>): string {
  return `${path}${(first ?? last) ? `:${first ?? 1}-${last ?? 'end'}` : ''}${atSide(side)}`;
}

/** The lines asked for, kept inside the file. */
export function lineRange(
  path: string,
  length: number,
  first = 1,
  last = length,
): { first: number; last: number } {
  if (first > Math.max(length, 1)) throw unreadable(path, `it has only ${count(length, 'line')}`);
  if (last < first && length > 0) throw unreadable(path, 'end_line is before start_line');
  return { first, last: Math.min(last, length) };
}

export const readFileTool = defineReviewTool({
  name: 'read_file',
  description: 'Numbered lines of a file, before (base) or after (tip) the change.',
  input: linesInput,
  label: (lines) => `Read ${describeLines(lines)}`,
  async *rows({ path, side = 'tip', start_line, end_line }, { source }) {
    const lines = await readLines(source, side, path);
    const { first, last } = lineRange(path, lines.length, start_line, end_line);
    const tipPath = source.changedFile(path)?.path ?? path;
    for (const [offset, text] of numbered(lines.slice(first - 1, last), first).entries()) {
      yield { text, shows: { path: tipPath, [side]: first + offset } };
    }
  },
  whenCut: ({ start_line = 1 }, shown) => `Go on with start_line ${start_line + shown}.`,
  whenEmpty: 'The file is empty.',
});

export const listFilesTool = defineReviewTool({
  name: 'list_files',
  description: 'Paths under a folder or matching a glob; with changed, only those the change touches.',
  input: z.object({ path: pathInput.optional(), side: sideInput, changed: z.boolean().optional() }),
  label: ({ path, side, changed }) =>
    `Listed ${changed ? 'changed ' : ''}files${path ? ` in ${path}` : ''}${atSide(side)}`,
  async *rows({ path, side = 'tip', changed }, { source: { subject, whyWithheld } }) {
    const isWanted = pathFilter(path);
    if (changed) {
      for (const file of subject.change?.files ?? [])
        if (isWanted(file.path)) yield { text: describeFile(file) };
      return;
    }
    for (const name of (await snapshotOn(subject, side).list()).keys()) {
      if (isWanted(name) && whyWithheld(name) === null) yield { text: printableName(name) };
    }
  },
  whenCut: () => 'Give a narrower path.',
  whenEmpty: 'No file matches.',
});
