import type { Side } from '#contract/change.ts';
import { readFileDiff } from './file-content.ts';
import type { Change } from './change.ts';
import type { DiffedFile } from './changed-files.ts';
import { splitLines } from '../git/index.ts';

/** Both sides as the diff view shows them, without line endings. Null for a file too large to show. */
export async function readSides(change: Change, file: DiffedFile): Promise<Record<Side, string[]> | null> {
  const { base, tip } = await readFileDiff(change, file);
  if (base?.kind === 'tooLarge' || tip?.kind === 'tooLarge') return null;
  const [before = [], after = []] = [base, tip].map((content) =>
    content?.kind === 'text' ? splitLines(content.text.replaceAll('\r\n', '\n')) : [],
  );
  return { base: before, tip: after };
}
