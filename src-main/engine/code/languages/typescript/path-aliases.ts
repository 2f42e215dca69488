import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { foldersAbove, joinPath, nameOf } from '../paths.ts';
import type { Packages } from './packages.ts';
import { matchPatterns, type Json } from './project-json.ts';
import { locateTarget, type PathOptions } from './tsconfig.ts';

export interface Aliased {
  paths: string[];
  /** What it means if none of the paths exists: a fault, perhaps a fault, or a library. */
  otherwise: 'missing' | 'doubtful' | 'external';
}

/** What frameworks set in configuration that is generated, and so is not committed. */
const CONVENTIONS: Json = {
  $lib: 'src/lib',
  '$lib/*': 'src/lib/*',
  '@/*': ['src/*', 'app/*', '*'],
  '~/*': ['src/*', 'app/*', '*'],
  '@@/*': '*',
  '~~/*': '*',
};
const BUNDLER_CONFIG = /^(vite|vitest|webpack|rspack|svelte|nuxt|astro|vue)\.config\.[cm]?[jt]s$/;
const ALIAS_BLOCK = /\balias\s*:\s*\{([^{}]*)\}/g;
/** A key, and the one quoted path in its value: `'@': resolve(__dirname, './src')`. */
const ALIAS = /['"]?([@~$#][\w/-]*)['"]?\s*:[^'"\n]*['"]\.?\/?([\w./-]+)['"](?!\s*,\s*['"][^'"]*['"]\s*\))/g;

/** Aliases from the nearest tsconfig or jsconfig, then from a bundler's configuration, then by convention. */
export class PathAliases {
  readonly #project: Project;
  readonly #packages: Packages;
  readonly #bundlerAliases = new Map<string, Promise<Json>>();

  constructor(project: Project, packages: Packages) {
    this.#project = project;
    this.#packages = packages;
  }

  async candidates(from: string, specifier: string): Promise<Aliased> {
    const { baseUrl, paths } = await this.#optionsFor(from);
    const root = this.#packages.rootOf(from);
    const configured = paths && matchPatterns(paths.patterns, specifier);
    const bundled = configured ? undefined : matchPatterns(await this.#readBundlerAliases(root), specifier);
    const match = configured ?? bundled ?? matchPatterns(CONVENTIONS, specifier);
    const folder = configured ? (baseUrl ?? paths.folder) : root;
    const found = match?.targets.map((target) => locateTarget(folder, target)) ?? [];
    if (baseUrl !== undefined) found.push(joinPath(baseUrl, specifier));
    if (!match) {
      // A library may have the name of a folder under `baseUrl`. A leading slash is a bundler's public folder.
      const [first = '', ...rest] = specifier.split('/');
      const isUnderBase =
        baseUrl !== undefined &&
        first !== '' &&
        rest.length > 0 &&
        this.#project.filesIn(joinPath(baseUrl, first));
      return {
        paths: found,
        otherwise: isUnderBase && !(await this.#packages.dependsOn(from, first)) ? 'missing' : 'external',
      };
    }
    if (match.key === '*') return { paths: found, otherwise: 'external' };
    return {
      paths: found,
      otherwise:
        configured || bundled || (await this.#isSvelteKitDefault(root, specifier)) ? 'missing' : 'doubtful',
    };
  }

  /** The same path under each of the other `rootDirs`, which TypeScript treats as one folder. */
  async underOtherRoots(from: string, path: string): Promise<string[]> {
    const { rootDirs = [] } = await this.#optionsFor(from);
    const root = foldersAbove(path).find((folder) => rootDirs.includes(folder));
    if (root === undefined) return [];
    return rootDirs
      .filter((other) => other !== root)
      .map((other) => joinPath(other, path.slice(root.length)));
  }

  async #optionsFor(from: string): Promise<PathOptions> {
    const path = foldersAbove(from)
      .flatMap((folder) => [joinPath(folder, 'tsconfig.json'), joinPath(folder, 'jsconfig.json')])
      .find((candidate) => this.#project.has(candidate));
    return path === undefined ? {} : this.#packages.readConfig(path);
  }

  async #isSvelteKitDefault(root: string, specifier: string): Promise<boolean> {
    return specifier.startsWith('$lib') && !/\bfiles\s*:/.test(await this.#readBundlerConfigs(root));
  }

  async #readBundlerConfigs(root: string): Promise<string> {
    const paths = (this.#project.filesIn(root) ?? []).filter((path) => BUNDLER_CONFIG.test(nameOf(path)));
    return (await Promise.all(paths.map((path) => this.#project.readText(path)))).join('\n');
  }

  /** The configuration is code, which is never run: only an alias that is written out, to a folder that exists, counts. */
  #readBundlerAliases(root: string): Promise<Json> {
    return remember(this.#bundlerAliases, root, async () => {
      const aliases: Json = {};
      for (const [, block = ''] of (await this.#readBundlerConfigs(root)).matchAll(ALIAS_BLOCK)) {
        for (const [, key = '', folder = ''] of block.matchAll(ALIAS))
          if (this.#project.filesIn(joinPath(root, folder)))
            Object.assign(aliases, { [key]: folder, [`${key}/*`]: `${folder}/*` });
      }
      return aliases;
    });
  }
}
