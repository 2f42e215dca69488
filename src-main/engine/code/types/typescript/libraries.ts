import { mkdir, readdir, readFile, realpath, symlink } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import semver from 'semver';
import type { Change, Snapshot } from '../../../change/index.ts';
import { folderOf, joinPath } from '../../languages/index.ts';
import type { SourceCopy } from '../source-copy.ts';
import { isManifest, isUnder } from './files.ts';

interface Manifest {
  name?: unknown;
  version?: unknown;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
}

/** A folder of the repository that has a `package.json`. */
export interface Package {
  folder: string;
  name: string | undefined;
  /** Version ranges, by package name. */
  dependencies: Map<string, string>;
}

const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const BUILT_FILE =
  /"(?:\.\/)?(?:dist|lib|build|out)\/(?:(?:esm?|cjs|types|src)\/)?([^"]*?)\.(?:d\.[cm]?ts|[cm]?js)"/g;

const parseManifest = (text: string | null): Manifest =>
  (parse(text ?? '') as Manifest | null | undefined) ?? {};

export async function readPackages(snapshot: Snapshot): Promise<Package[]> {
  const packages: Package[] = [];
  for (const path of [...(await snapshot.list()).keys()].filter(isManifest)) {
    const { name, dependencies, devDependencies } = parseManifest(await snapshot.readText(path));
    const ranges = Object.entries({ ...dependencies, ...devDependencies });
    packages.push({
      folder: folderOf(path),
      name: typeof name === 'string' && PACKAGE_NAME.test(name) ? name : undefined,
      dependencies: new Map(ranges.map(([dependency, range]) => [dependency, String(range)])),
    });
  }
  return packages;
}

/** A manifest's entry points are mostly built files, which git does not have. This points them at their sources. */
export async function pointAtSources(path: string, snapshot: Snapshot): Promise<string | undefined> {
  if (!isManifest(path)) return undefined;
  const entries = await snapshot.list();
  const isTracked = (file: string): boolean => entries.has(joinPath(folderOf(path), file));
  return (await snapshot.readText(path))?.replace(BUILT_FILE, (quoted, stem: string) => {
    const sources = ['.ts', '.tsx', '/index.ts'].map((ending) => `./src/${stem}${ending}`);
    const source = stem.includes('*') ? sources[0] : sources.find(isTracked);
    return source && !isTracked(quoted.slice(1, -1)) ? `"${source}"` : quoted;
  });
}

async function listInstalled(folder: string): Promise<string[]> {
  const list = (inside: string): Promise<string[]> => readdir(join(folder, inside)).catch(() => []);
  const names = await Promise.all(
    (await list('')).map(async (name) =>
      name.startsWith('@') ? (await list(name)).map((inner) => `${name}/${inner}`) : name,
    ),
  );
  return names.flat().filter((name) => PACKAGE_NAME.test(name));
}

/** The checked-out branch may have installed another version than the reviewed one asks for. */
async function fitsRanges(library: string, ranges: string[]): Promise<boolean> {
  if (ranges.length === 0) return true;
  const { version } = parseManifest(await readFile(join(library, 'package.json'), 'utf8').catch(() => null));
  return ranges.some(
    (range) =>
      !semver.validRange(range) || semver.satisfies(String(version), range, { includePrerelease: true }),
  );
}

async function link(copy: SourceCopy, folder: string, name: string, target: string): Promise<void> {
  const path = copy.absolute(join(folder, 'node_modules', name));
  await mkdir(dirname(path), { recursive: true });
  await symlink(target, path, 'junction');
}

/**
 * Links the installed libraries into the copy, and the repository's own packages to their place in it. Returns the
 * names that were linked.
 */
export async function linkLibraries(
  { repo }: Change,
  copy: SourceCopy,
  allPackages: readonly Package[],
): Promise<Set<string>> {
  const packages = allPackages.filter(({ folder }) => copy.has(joinPath(folder, 'package.json')));
  const linked = new Set<string>();
  for (const folder of repo.bare ? [] : new Set(['', ...packages.map((one) => one.folder)])) {
    const installed = join(repo.root, folder, 'node_modules');
    const users = packages.filter((one) => isUnder(folder, `${one.folder}/`));
    const linkOne = async (name: string): Promise<void> => {
      const library = await realpath(join(installed, name)).catch(() => '');
      // A link that leads out of `node_modules` is to a package of the working tree, which may be on another branch.
      if (!library.split(sep).includes('node_modules')) return;
      const ranges = users.flatMap(({ dependencies }) => dependencies.get(name) ?? []);
      if (!(await fitsRanges(library, ranges))) return;
      await link(copy, folder, name, library);
      linked.add(name);
    };
    await Promise.all((await listInstalled(installed)).map(linkOne));
  }
  for (const [name, [own, ...namesakes]] of Map.groupBy(packages, (one) => one.name)) {
    if (!name || !own || namesakes.length > 0 || linked.has(name)) continue;
    // A test's stand-in for a library has the library's name.
    if (/(^|\/)_*(tests?|fixtures?|mocks?)_*\//.test(own.folder)) continue;
    await link(copy, '', name, copy.absolute(own.folder));
    linked.add(name);
  }
  return linked;
}
