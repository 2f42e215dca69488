import { posix } from 'node:path';

const EMPTY_OR_DOTS = /(^|\/)\.{0,2}(\/|$)/;

/** Paths in a snapshot have forward slashes on every system, and its root is `''`. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The file's name up to its first dot. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/s, '');
}

export function joinPath(...parts: string[]): string {
  const plain = parts.filter(Boolean).join('/');
  if (!EMPTY_OR_DOTS.test(plain)) return plain;
  const joined = posix.join('.', ...parts).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

/** The folders that hold a path, nearest first and ending with the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [''] : [folder, ...foldersAbove(folder)];
}
