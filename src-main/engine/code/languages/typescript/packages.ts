import satisfies from 'semver/functions/satisfies.js';
import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { folderOf, foldersAbove, joinPath, nameOf } from '../paths.ts';
import { asObject, matchPatterns, readJson, targetsIn, type Json } from './project-json.ts';
import { readPathOptions, type PathOptions } from './tsconfig.ts';

const BUILD_FOLDER = /^(\.\/)?(dist|build|lib|out|esm|cjs)\/((esm|cjs|es|types|src)\/)?/;
const COMPILED_ENDING = /(\.d)?\.[cm]?[jt]s$/;
const LOCAL_VERSION = /^(workspace:|link:|file:|portal:|\*$)/;

/** The `package.json` files of a snapshot: workspace packages, their `exports`, and `#` imports. */
export class Packages {
  readonly #project: Project;
  readonly #manifests = new Map<string, Promise<Json>>();
  readonly #configs = new Map<string, Promise<PathOptions>>();
  #folders: Promise<Map<unknown, string[]>> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  /** The folder of the package that holds a file. */
  rootOf(path: string): string {
    return foldersAbove(path).find((folder) => this.#project.has(joinPath(folder, 'package.json'))) ?? '';
  }

  /** Paths to try for a bare specifier. None when it names no package of this repository. */
  async candidates(from: string, specifier: string): Promise<string[]> {
    if (specifier.startsWith('#')) {
      const root = this.rootOf(from);
      const match = matchPatterns(asObject((await this.#manifest(root)).imports), specifier);
      return this.#withSources(root, match?.targets ?? []);
    }
    const found = await this.locate(from, specifier);
    if (!found) return [];
    const { folder, subpath } = found;
    if (subpath === '') return [...(await this.entriesOf(folder)), joinPath(folder, 'src/index'), folder];
    const match = matchPatterns(asObject((await this.#manifest(folder)).exports), `.${subpath}`);
    return this.#withSources(folder, match?.targets ?? [`.${subpath}`]);
  }

  /** The workspace package that a specifier starts with, unless the importer takes it from a registry. */
  async locate(from: string, specifier: string): Promise<{ folder: string; subpath: string } | undefined> {
    const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/s.exec(specifier) ?? [];
    if (name.startsWith('node:')) return undefined;
    const [folder, ...namesakes] = (await (this.#folders ??= this.#foldersByName())).get(name) ?? [];
    if (folder === undefined || namesakes.length > 0) return undefined;
    const { dependencies, devDependencies } = await this.#manifest(this.rootOf(from));
    const wanted = { ...asObject(devDependencies), ...asObject(dependencies) }[name];
    const { version } = await this.#manifest(folder);
    const isLocal =
      typeof wanted !== 'string' ||
      LOCAL_VERSION.test(wanted) ||
      satisfies(String(version), wanted, { includePrerelease: true });
    return isLocal ? { folder, subpath } : undefined;
  }

  /** The paths that a folder's `package.json` names as its entry. */
  async entriesOf(folder: string): Promise<string[]> {
    const { source, exports, module, main, types } = await this.#manifest(folder);
    const hasSubpaths = Object.keys(asObject(exports)).some((key) => key.startsWith('.'));
    const targets = targetsIn([source, hasSubpaths ? asObject(exports)['.'] : exports, module, main, types]);
    const isDeclaration = (path: string): number => Number(/\.d\.[cm]?ts$/.test(path));
    return (await this.#withSources(folder, targets)).sort((a, b) => isDeclaration(a) - isDeclaration(b));
  }

  /** Whether the package that holds a file, or the repository's root package, lists a matching dependency. */
  async dependsOn(from: string, name: string | RegExp): Promise<boolean> {
    for (const folder of [this.rootOf(from), '']) {
      const { dependencies, devDependencies, peerDependencies } = await this.#manifest(folder);
      const names = [dependencies, devDependencies, peerDependencies].flatMap((list) =>
        Object.keys(asObject(list)),
      );
      if (names.some((one) => (typeof name === 'string' ? one === name : name.test(one)))) return true;
    }
    return false;
  }

  readConfig(path: string): Promise<PathOptions> {
    const inPackage = async (from: string, specifier: string): Promise<string | undefined> => {
      const found = await this.locate(from, specifier);
      return found && joinPath(found.folder, found.subpath);
    };
    return remember(this.#configs, path, () => readPathOptions(this.#project, path, inPackage));
  }

  /** Published paths, each after the source that a tsconfig compiles to it, since a committed build may be stale. */
  async #withSources(folder: string, targets: string[]): Promise<string[]> {
    const configs = (this.#project.filesIn(folder) ?? []).filter((path) =>
      /^tsconfig.*\.json$/.test(nameOf(path)),
    );
    const builds = await Promise.all(configs.map((path) => this.readConfig(path)));
    return targets.flatMap((target) => {
      const path = joinPath(folder, target);
      const compiled = builds.flatMap(({ rootDir, outDir, declarationDir }) => {
        const output = [declarationDir, outDir].find((one) => one && path.startsWith(`${one}/`));
        if (!output) return [];
        const under = (root: string): string => joinPath(root, path.slice(output.length));
        if (rootDir !== undefined) return [under(rootDir)];
        // With no `rootDir`, it is the folder that holds all the sources: `src`, unless one lies beside that.
        const isBesideSrc = this.#project.has(under(folder).replace(COMPILED_ENDING, '.ts'));
        return isBesideSrc ? [under(folder)] : [under(joinPath(folder, 'src')), under(folder)];
      });
      const guessed = BUILD_FOLDER.test(target)
        ? [joinPath(folder, target.replace(BUILD_FOLDER, 'src/'))]
        : [];
      const stripped = (paths: string[]): string[] => paths.map((one) => one.replace(COMPILED_ENDING, ''));
      // `lib` is as often written by hand.
      return /^(\.\/)?lib\//.test(target)
        ? [...stripped(compiled), path, ...stripped(guessed)]
        : [...stripped([...compiled, ...guessed]), path];
    });
  }

  #manifest(folder: string): Promise<Json> {
    return remember(this.#manifests, folder, () => readJson(this.#project, joinPath(folder, 'package.json')));
  }

  async #foldersByName(): Promise<Map<unknown, string[]>> {
    const folders = this.#project
      .filesNamed('package.json')
      .filter((path) => !path.includes('node_modules/'))
      .map(folderOf);
    const names = await Promise.all(folders.map(async (folder) => (await this.#manifest(folder)).name));
    return Map.groupBy(folders, (_, index) => names[index]);
  }
}
