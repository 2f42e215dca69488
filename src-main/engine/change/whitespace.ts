import type { LineSpan } from '#contract/change.ts';
import type { Change } from './change.ts';
import type { DiffedFile } from './changed-files.ts';
import { diffTexts } from '../git/index.ts';

export async function editsIgnoringWhitespace(change: Change, file: DiffedFile): Promise<LineSpan[]> {
  const { base, tip, kind, path, oldPath = path } = file;
  if (!base || !tip || kind !== 'text' || !base.mode.startsWith('100'))
    return file.hunks.flatMap((hunk) => hunk.edits);
  const [before, after] = await Promise.all([change.base.readText(oldPath), change.tip.readText(path)]);
  const hunks = await diffTexts(change.tip.repo.git, before ?? '', after ?? '', ['--ignore-all-space']);
  return hunks.flatMap((hunk) => hunk.edits);
}
