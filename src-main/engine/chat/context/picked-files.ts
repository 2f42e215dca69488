import type { PlannedFile } from '#contract/chat-context.ts';
import { filePieces, sizeOfChanged, type FilePieces } from './file-pieces.ts';
import { piece, tokensOf } from './piece.ts';
import type { Source } from '../../models/tools/index.ts';

const DIFF_ONLY = 'too large for this model, so only its diff is sent';

/** Every ticked and every changed file gets an entry in `files`. `room` is the most that any one file could take. */
export async function pickFiles(
  source: Source,
  ticked: readonly string[],
  room: number,
): Promise<{ picked: FilePieces[]; files: PlannedFile[] }> {
  const changed = new Map(source.subject.change?.files.map((file) => [file.path, file]));
  const marks = new Map<string, Omit<PlannedFile, 'path' | 'changed'>>();
  const picked: FilePieces[] = [];

  for (const path of new Set(ticked)) {
    const pieces = await filePieces(source, path);
    if ('reason' in pieces) {
      marks.set(path, { state: 'skipped', reason: pieces.reason, tokens: 0 });
      continue;
    }
    const tokens = tokensOf([...pieces.content, ...pieces.diff]);
    const file = changed.get(path);
    if (tokens > room && file?.base && file.tip) {
      const diff = pieces.diff.map(({ name, text }) =>
        piece(name, `${text}\nThe file is too large to send whole.`),
      );
      picked.push({ content: [], diff });
      marks.set(path, { state: 'partial', reason: DIFF_ONLY, tokens: tokensOf(diff) });
    } else {
      picked.push(pieces);
      marks.set(path, { state: 'full', tokens });
    }
  }

  const left = room - tokensOf([...marks.values()]);
  const files: PlannedFile[] = [];
  for (const [path, file] of changed) {
    let mark = marks.get(path);
    if (!mark) {
      const size = await sizeOfChanged(source, file);
      mark =
        typeof size === 'number'
          ? {
              state: 'unticked',
              reason: size > left ? 'not ticked, and would not fit' : 'not ticked',
              tokens: size,
            }
          : { state: 'skipped', reason: size.reason, tokens: 0 };
    }
    files.push({ path, changed: true, ...mark });
  }
  for (const [path, mark] of marks) if (!changed.has(path)) files.push({ path, changed: false, ...mark });
  return { picked, files };
}
