import { extname } from 'node:path';
import type { FileContent, FileDiff, FileVersion } from '#contract/change.ts';
import { decodePath, isBinary, kindOfMode, type Repo } from '../git/index.ts';
import { decodeText, encodingOf } from '../platform/text/index.ts';
import { withoutHunks, type Change } from './change.ts';
import type { DiffedFile } from './changed-files.ts';

const MAX_SHOWN_BYTES = 10 * 1024 * 1024;

const IMAGE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.avif': 'image/avif',
  '.bmp': 'image/bmp',
  '.ico': 'image/x-icon',
};

/** One version of a file, in the form in which it is shown. */
export async function readFileContent(repo: Repo, path: string, version: FileVersion): Promise<FileContent> {
  const kind = kindOfMode(version.mode);
  if (kind === 'submodule') return { kind, commit: version.contentId };
  const content = await repo.blobs.read(version.contentId);
  if (kind === 'symlink') return { kind, target: decodePath(content) };

  const bytes = content.length;
  if (bytes > MAX_SHOWN_BYTES) return { kind: 'tooLarge', bytes };
  if (!isBinary(content))
    return { kind: 'text', bytes, text: decodeText(content), encoding: encodingOf(content) };
  const imageType = IMAGE_TYPES[extname(path).toLowerCase()];
  return imageType
    ? { kind: 'image', bytes, dataUrl: `data:${imageType};base64,${content.toString('base64')}` }
    : { kind: 'binary', bytes };
}

export async function readFileDiff(change: Change, file: DiffedFile): Promise<FileDiff> {
  return {
    file: withoutHunks(file),
    base: file.base && (await readFileContent(change.base.repo, file.oldPath ?? file.path, file.base)),
    tip: file.tip && (await readFileContent(change.tip.repo, file.path, file.tip)),
    hunks: file.hunks,
  };
}
