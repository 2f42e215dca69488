import { describeFile, fenced } from '../../models/tools/index.ts';
import { splitLines } from '../../git/index.ts';
import type { ReadFile } from '../prepare/read-file.ts';

interface UnreadHunk {
  file: ReadFile;
  index: number;
}

/** Unread hunks as text for one prompt. A long hunk is spread over several. */
interface Batch {
  text: string;
  hunks: UnreadHunk[];
}

/** Each part after the first gets a header that says where it starts. */
function partsOf({ file, index }: UnreadHunk, maxCharacters: number): string[] {
  let { baseStart: base, tipStart: tip } = file.diff.hunks[index] ?? { baseStart: 1, tipStart: 1 };
  const parts: string[] = [];
  let part = '';
  for (const [at, line] of splitLines(file.hunks[index]?.text ?? '').entries()) {
    if (at > 1 && part.length + line.length > maxCharacters) {
      parts.push(part);
      part = `@@ -${base} +${tip} @@ continued\n`;
    }
    part += `${line}\n`;
    if (/^[ -]/.test(line)) base += 1;
    if (/^[ +]/.test(line)) tip += 1;
  }
  return [...parts, part];
}

export function batchesOf(unread: readonly UnreadHunk[], maxCharacters: number): Batch[] {
  const batches: Batch[] = [];
  for (const hunk of unread) {
    for (const part of partsOf(hunk, maxCharacters)) {
      const text = `\n\n## ${describeFile(hunk.file.diff)}\n${fenced(part, 'diff')}`;
      const last = batches.at(-1);
      if (last && last.text.length + text.length <= maxCharacters) {
        last.text += text;
        last.hunks.push(hunk);
      } else
        batches.push({ text: `# Hunks of the change that have not been read yet${text}`, hunks: [hunk] });
    }
  }
  return batches;
}
