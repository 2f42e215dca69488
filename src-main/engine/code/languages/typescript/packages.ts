import satisfies from 'semver/functions/satisfies.js';
import { remember } from '#contract/remember.ts';
import type { Project } from '../language.ts';
import { folderOf, foldersAbove, joinPath } from '../paths.ts';
import { asObject, matchPatterns, readJson, stringsIn, type Json } from './project-json.ts';

const BUILD_FOLDER = /^(\.\/)?(dist|build|lib|out|esm|cjs)\/((esm|cjs|es|types|src)\/)?/;
const LOCAL_VERSION = /^(workspace:|link:|file:|portal:|\*$)/;

/** Where a published path most likely comes from, then the path itself. */
function withSources(folder: string, target: string): string[] {
  const source = target.replace(BUILD_FOLDER, 'src/').replace(/(\.d)?\.[cm]?[jt]s$/, '');
  return (BUILD_FOLDER.test(target) ? [target, source] : [target]).map((path) => joinPath(folder, path));
}

/** The `package.json` files of a snapshot: workspace packages, their `exports`, and `#` imports. */
export class Packages {
  readonly #project: Project;
  readonly #manifests = new Map<string, Promise<Json>>();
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
      return match?.targets.flatMap((target) => withSources(root, target)) ?? [];
    }
    const found = await this.locate(from, specifier);
    if (!found) return [];
    const { folder, subpath } = found;
    if (subpath === '') return [...(await this.entriesOf(folder)), joinPath(folder, 'src/index'), folder];
    const match = matchPatterns(asObject((await this.#manifest(folder)).exports), `.${subpath}`);
    return (match?.targets ?? [`.${subpath}`]).flatMap((target) => withSources(folder, target));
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
    const targets = stringsIn([source, hasSubpaths ? asObject(exports)['.'] : exports, module, main, types]);
    const isDeclaration = (path: string): number => Number(/\.d\.[cm]?ts$/.test(path));
    return targets
      .flatMap((target) => withSources(folder, target))
      .sort((a, b) => isDeclaration(a) - isDeclaration(b));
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
