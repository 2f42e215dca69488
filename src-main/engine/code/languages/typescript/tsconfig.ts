import type { Project } from '../language.ts';
import { folderOf, joinPath } from '../paths.ts';
import { asObject, readJson, stringsIn, type Json } from './project-json.ts';

/** The options that say where files are, with every folder as a path from the repository's root. */
export interface PathOptions {
  baseUrl?: string;
  /** Its targets are relative to `baseUrl`, or else to `folder`. Those that start with a slash are not. */
  paths?: { folder: string; patterns: Json };
  rootDirs?: string[];
  rootDir?: string;
  outDir?: string;
  declarationDir?: string;
}

/** Finds a configuration that is named through a workspace package. */
type PackagePath = (from: string, specifier: string) => Promise<string | undefined>;

const MAX_EXTENDS = 8;
const CONFIG_DIR = '${configDir}';

/** Reads a tsconfig or jsconfig from a snapshot, with what it extends and the configurations beside it that it refers to. */
export function readPathOptions(
  project: Project,
  start: string,
  inPackage: PackagePath,
): Promise<PathOptions> {
  const expand = (target: string): string => target.replace(CONFIG_DIR, `/${folderOf(start)}`);

  async function read(path: string, depth: number): Promise<PathOptions> {
    if (depth > MAX_EXTENDS) return {};
    const config = await readJson(project, path);
    const folder = folderOf(path);
    const siblings =
      depth > 0 ? [] : stringsIn(config.references).filter((one) => /^(\.\/)?[^/]+\.json$/.test(one));
    const options: PathOptions = {};
    for (const parent of [...siblings.map((one) => `./${one}`), ...stringsIn(config.extends)]) {
      const named =
        (parent.startsWith('.') ? undefined : await inPackage(path, parent)) ?? joinPath(folder, parent);
      const found = [named, `${named}.json`, `${named}/tsconfig.json`].find((one) => project.has(one));
      if (found) Object.assign(options, await read(found, depth + 1));
    }
    const own = asObject(config.compilerOptions);
    const locate = (target: string): string => locateTarget(folder, expand(target));
    for (const key of ['baseUrl', 'rootDir', 'outDir', 'declarationDir'] as const)
      if (typeof own[key] === 'string') options[key] = locate(own[key]);
    if (own.rootDirs) options.rootDirs = stringsIn(own.rootDirs).map(locate);
    if (own.paths) {
      const patterns = Object.entries(asObject(own.paths)).map(
        ([key, targets]) => [key, stringsIn(targets).map(expand)] as const,
      );
      options.paths = { folder, patterns: Object.fromEntries(patterns) };
    }
    return options;
  }
  return read(start, 0);
}

export function locateTarget(folder: string, target: string): string {
  return joinPath(target.startsWith('/') ? '' : folder, target);
}
