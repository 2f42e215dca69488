import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { folderOf, foldersAbove, joinPath } from '../paths.ts';
import type { Packages } from './packages.ts';
import { asObject, matchPatterns, readJson, stringsIn, type Json } from './project-json.ts';

interface PathOptions {
  baseUrl?: string;
  paths?: { folder: string; patterns: Json };
}

/** Set in bundler or generated configuration, which is code or is not committed. */
const CONVENTIONS: Json = {
  $lib: 'src/lib',
  '$lib/*': 'src/lib/*',
  '@/*': ['src/*', '*'],
  '~/*': ['src/*', '*'],
};
const MAX_EXTENDS = 8;

/** `paths` and `baseUrl` from the nearest tsconfig or jsconfig, with what it extends and refers to. */
export class PathAliases {
  readonly #project: Project;
  readonly #packages: Packages;
  readonly #options = new Map<string, Promise<PathOptions>>();

  constructor(project: Project, packages: Packages) {
    this.#project = project;
    this.#packages = packages;
  }

  /** `certain` when the specifier can mean nothing but one of these paths. */
  async candidates(from: string, specifier: string): Promise<{ paths: string[]; certain: boolean }> {
    const { baseUrl, paths } = await this.#optionsFor(from);
    const configured = paths && matchPatterns(paths.patterns, specifier);
    const match = configured ?? matchPatterns(CONVENTIONS, specifier);
    const folder = configured ? (baseUrl ?? paths.folder) : this.#packages.rootOf(from);
    const aliased = match?.targets.map((target) => joinPath(folder, target)) ?? [];
    if (baseUrl === undefined) return { paths: aliased, certain: match !== undefined && match.key !== '*' };
    const [first = '', ...rest] = specifier.split('/');
    const isUnderBase = rest.length > 0 && this.#project.filesIn(joinPath(baseUrl, first)) !== undefined;
    return {
      paths: [...aliased, joinPath(baseUrl, specifier)],
      certain: match ? match.key !== '*' : isUnderBase,
    };
  }

  #optionsFor(from: string): Promise<PathOptions> {
    const path = foldersAbove(from)
      .flatMap((folder) => [joinPath(folder, 'tsconfig.json'), joinPath(folder, 'jsconfig.json')])
      .find((candidate) => this.#project.has(candidate));
    return path === undefined
      ? Promise.resolve({})
      : remember(this.#options, path, () => this.#read(path, 0));
  }

  async #read(path: string, depth: number): Promise<PathOptions> {
    if (depth > MAX_EXTENDS) return {};
    const config = await readJson(this.#project, path);
    const folder = folderOf(path);
    // A solution file keeps its options in the configurations beside it that it refers to.
    const siblings =
      depth > 0 ? [] : stringsIn(config.references).filter((one) => /^(\.\/)?[^/]+\.json$/.test(one));
    const options: PathOptions = {};
    for (const parent of [...siblings.map((one) => `./${one}`), ...stringsIn(config.extends)]) {
      const inPackage = parent.startsWith('.') ? undefined : await this.#packages.locate(path, parent);
      const named = inPackage ? joinPath(inPackage.folder, inPackage.subpath) : joinPath(folder, parent);
      const found = [named, `${named}.json`, `${named}/tsconfig.json`].find((one) => this.#project.has(one));
      if (found) Object.assign(options, await this.#read(found, depth + 1));
    }
    const { baseUrl, paths } = asObject(config.compilerOptions);
    if (typeof baseUrl === 'string') options.baseUrl = joinPath(folder, baseUrl);
    if (paths) options.paths = { folder, patterns: asObject(paths) };
    return options;
  }
}
