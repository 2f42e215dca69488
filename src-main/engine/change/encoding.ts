import type { SkippedFile } from '#contract/finding.ts';
import { listSome } from '#contract/wording.ts';
import { isGarbled } from '../platform/text/index.ts';
import type { Change } from './change.ts';
import type { DiffedFile } from './changed-files.ts';

const nonAscii = (content: Buffer | null): string =>
  content?.toString('latin1').replace(/\p{ASCII}+/gu, '') ?? '';

/** Of `files`, those that are not Unicode: skipped where the change edits what cannot be read, else in a note. */
export async function checkEncodings(
  { base, tip }: Change,
  files: readonly DiffedFile[],
): Promise<{ skipped: SkippedFile[]; notes: string[] }> {
  const skipped: SkippedFile[] = [];
  const partlyRead: string[] = [];
  for (const { path, oldPath = path, kind } of files) {
    const content = kind === 'text' ? await tip.read(path) : null;
    if (!content || !isGarbled(content)) continue;
    const reason = 'its encoding is not UTF-8, so some of the changed text cannot be read; save it as UTF-8';
    if (nonAscii(content) === nonAscii(await base.read(oldPath))) partlyRead.push(path);
    else skipped.push({ path, kind: 'failed', reason });
  }
  const note = `The encoding of ${listSome(partlyRead)} is not UTF-8, so only its ASCII text was read. The change edits no other text.`;
  return { skipped, notes: partlyRead.length > 0 ? [note] : [] };
}
