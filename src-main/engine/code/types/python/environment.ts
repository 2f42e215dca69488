import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Change } from '../../../change/index.ts';
import { folderOf, nameOf } from '../../languages/index.ts';

const ENVIRONMENT_NAMES = ['.venv', 'venv', 'env'];
const DEPENDENCY_FILE =
  /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile(\.lock)?|(uv|poetry|pdm)\.lock|requirements[^.]*\.(txt|in))$/;

/**
 * The libraries of the repository's virtual environment, found by looking and never by asking its interpreter. Empty
 * when the change edits its dependencies, since the installed versions may then be the wrong ones.
 */
export async function findSitePackages({ repo, files }: Change): Promise<string[]> {
  if (repo.bare || files.some(({ path }) => DEPENDENCY_FILE.test(path))) return [];
  const environment = ENVIRONMENT_NAMES.map((name) => join(repo.root, name)).find((folder) =>
    existsSync(join(folder, 'pyvenv.cfg')),
  );
  if (!environment) return [];
  const versions = await readdir(join(environment, 'lib')).catch(() => []);
  return ['Lib', ...versions.map((version) => join('lib', version))]
    .map((folder) => join(environment, folder, 'site-packages'))
    .filter((folder) => existsSync(folder));
}

/** The folders in which imports start, other than the root: `src`, and the like in a repository of several packages. */
export function findImportRoots(paths: readonly string[]): string[] {
  const packages = new Set(paths.filter((path) => /(^|\/)__init__\.pyi?$/.test(path)).map(folderOf));
  const parents = [...packages].map(folderOf).filter((parent) => parent !== '' && !packages.has(parent));
  // A folder with no `__init__.py` may itself be a package, whose parts must not hide libraries of the same name.
  const isRoot = (folder: string): boolean =>
    /^(src|lib|python)$/.test(nameOf(folder)) && !/(^|\/)(tests?|examples?|docs?)\//.test(folder);
  return [...new Set([...(packages.has('src') ? [] : ['src']), ...parents.filter(isRoot)])];
}
