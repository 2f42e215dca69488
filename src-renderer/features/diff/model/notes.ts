import type { FileContent, FileDiff } from '#contract/change.ts';
import { count } from '#contract/wording.ts';
import type { Comparison } from './comparison.ts';

const MODE_NAMES: Record<string, string> = {
  '120000': 'a symbolic link',
  '160000': 'a submodule',
};

const UTF8_MARK_BYTES = 3;

type TextContent = Extract<FileContent, { kind: 'text' }>;

function encodingName({ encoding, text, bytes }: TextContent): string {
  const name = encoding === 'unknown' ? 'an unknown encoding' : encoding.toUpperCase();
  const hasMark = encoding === 'utf-8' && bytes - new TextEncoder().encode(text).length === UTF8_MARK_BYTES;
  return hasMark ? `${name} with a byte-order mark` : name;
}

export function encodingNote(...contents: (FileContent | null)[]): string | null {
  const texts = contents.filter((content) => content?.kind === 'text');
  const [before, after = before] = texts.map(encodingName);
  if (texts.at(-1)?.encoding === 'unknown') return 'Not UTF-8: some characters cannot be shown';
  if (before !== after) return `Encoding changed from ${before} to ${after}`;
  return texts[0] && texts[0].encoding !== 'utf-8' ? `Not UTF-8: read as ${before}` : null;
}

function modeNote({ file: { base, tip } }: FileDiff): string | null {
  if (!base) return tip?.mode === '100755' ? 'Executable' : null;
  if (!tip || base.mode === tip.mode) return null;
  const modes = `(${base.mode} → ${tip.mode})`;
  if ([base, tip].every(({ mode }) => mode.startsWith('100'))) {
    return `${tip.mode === '100755' ? 'Now' : 'No longer'} executable ${modes}`;
  }
  const [before, after] = [base, tip].map(({ mode }) => MODE_NAMES[mode] ?? 'a file');
  return `Was ${before}, now ${after} ${modes}`;
}

function endingsNote({ base, tip, edits }: Comparison): string | null {
  if (!base.endings || !tip.endings || base.endings === tip.endings || edits.length === 0) return null;
  const nothingElse =
    base.lines.length === tip.lines.length && base.lines.every((line, index) => line === tip.lines[index]);
  return `${nothingElse ? 'Only line' : 'Line'} endings changed, from ${base.endings} to ${tip.endings}`;
}

/** Languages in which indentation decides what the code does. */
const INDENTED =
  /(?:\.(?:pyi?|ya?ml|mk|hs|elm|fsx?|nim|coffee|sass|pug|haml|scala|bzl|gd)|(?:^|\/)(?:GNUm|M|m)akefile)$/;

/** What ignoring whitespace leaves out of a file's diff. Null where it leaves out nothing. */
export function whitespaceNote(path: string, exact: Comparison, relaxed: Comparison): string | null {
  const hidden = exact.rows.length - relaxed.rows.length;
  if (hidden <= 0) return null;
  const note =
    relaxed.edits.length === 0
      ? `Only whitespace changed, on ${count(hidden, 'line')}`
      : `Whitespace changes on ${count(hidden, 'line')} are hidden`;
  return INDENTED.test(path) ? `${note}, and indentation has meaning in this language` : note;
}

/** What changed about a file that its lines do not show. */
export function notesOn(diff: FileDiff, comparison: Comparison | null): string[] {
  const { base, tip } = diff.file;
  return [
    modeNote(diff),
    base?.contentId === tip?.contentId ? 'Content unchanged' : null,
    encodingNote(diff.base, diff.tip),
    comparison && endingsNote(comparison),
  ].filter((note) => note !== null);
}
