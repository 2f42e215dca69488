import { posix } from 'node:path';

/** Gives the repository's path for one that a tool wrote, which may be relative to any of `folders`. */
export type PathResolver = (written: string, folders: readonly string[]) => string | null;

const toPosix = (path: string): string => path.replaceAll('\\', '/').replace(/^\/?([a-z]:)/i, '/$1');

const IMPORT_PATH = /^[\w-]+\.[\w.-]+\//;
const INSTALLED = /\/(node_modules|site-packages)\//;

export function pathResolver(root: string, files: ReadonlyMap<string, unknown>): PathResolver {
  const top = toPosix(root);
  // A path from a container, from another machine or under a module's name: its longest suffix that the repository has.
  const suffixesOf = (path: string): string[] =>
    INSTALLED.test(path) ? [] : path.split('/').map((_, index, parts) => parts.slice(index).join('/'));
  return (written, folders) => {
    const candidates = [...folders, '']
      .map((folder) => posix.resolve(top, toPosix(folder), toPosix(written)))
      .flatMap((path) => (path.startsWith(`${top}/`) ? [posix.relative(top, path)] : suffixesOf(path)));
    if (IMPORT_PATH.test(written)) candidates.push(...suffixesOf(written));
    return candidates.find((path) => files.has(path)) ?? null;
  };
}
