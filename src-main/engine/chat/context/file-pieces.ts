import { printableName } from '#contract/printable.ts';
import { formatReverseHunks, type DiffedFile, type FileTexts } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { describeFile, fenced, numbered, type Source, type Unreadable } from '../../models/tools/index.ts';
import { piece, tokensOf, type Piece } from './piece.ts';

/** What ticking a file adds to a prompt. A deleted file has no content, and an unchanged one no diff. */
export interface FilePieces {
  content: Piece[];
  diff: Piece[];
}

function contentPiece(path: string, text: string): Piece {
  const body = text === '' ? 'It is empty.' : fenced(numbered(splitLines(text)).join('\n'));
  return piece(`File ${path}`, `## Ticked file: ${printableName(path)}\n${body}`);
}

function diffBody(file: DiffedFile, texts: FileTexts): string {
  // Its diff would only repeat its content.
  if (file.status === 'added') return 'The whole file is new, so undoing the change deletes it.';
  if (file.hunks.length === 0) return 'Its content is unchanged.';
  return fenced(formatReverseHunks(texts, file.hunks).join(''), 'diff');
}

function changedPieces(file: DiffedFile, texts: FileTexts): FilePieces {
  const diff = `## Reverse diff: ${describeFile(file)}\n${diffBody(file, texts)}`;
  return {
    content: file.tip ? [contentPiece(file.path, texts.tip)] : [],
    diff: [piece(`Reverse diff ${file.path}`, diff)],
  };
}

export async function filePieces(source: Source, path: string): Promise<FilePieces | Unreadable> {
  const file = source.subject.change?.files.find((changed) => changed.path === path);
  if (file) {
    const texts = await source.texts(file);
    return 'reason' in texts ? texts : changedPieces(file, texts);
  }
  const read = await source.read('tip', path);
  return 'reason' in read ? read : { content: [contentPiece(path, read.text)], diff: [] };
}

const sizes = new WeakMap<DiffedFile, number | Unreadable>();

/** The tokens that ticking a changed file would add, but for the little that masking alters. */
export async function sizeOfChanged(source: Source, file: DiffedFile): Promise<number | Unreadable> {
  const withheld = source.whyWithheld(file.path);
  if (withheld !== null) return { reason: withheld };
  let size = sizes.get(file);
  if (size === undefined) {
    const texts = await source.unmaskedTexts(file);
    const pieces = 'reason' in texts ? texts : changedPieces(file, texts);
    size = 'reason' in pieces ? pieces : tokensOf([...pieces.content, ...pieces.diff]);
    sizes.set(file, size);
  }
  return size;
}
