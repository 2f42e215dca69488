import { remember } from '#contract/remember.ts';
import { TOP_LEVEL, type Import } from '../file-symbols.ts';
import type { Project, Site, SourceFile } from '../language.ts';
import { folderOf, foldersAbove, joinPath, nameOf, stemOf } from '../paths.ts';
import { FORMS } from './forms.ts';
import type { Manifests } from './manifests.ts';

/** Cargo makes a crate of each of these, counted from the package's folder. */
const FOUND_BY_CARGO = /^(src\/bin|tests|examples|benches)\/([^/]+|[^/]+\/main\.rs)$/;

export function declaresModule({ form }: Import): boolean {
  return form === FORMS.module || form === FORMS.path;
}

/** The innermost module around a site: an inline one, or the file. */
export function moduleAround({ file, container }: Site): Site {
  const definition = file.definitions[container];
  if (!definition) return { file, container: TOP_LEVEL };
  return definition.kind === 'module'
    ? { file, container }
    : moduleAround({ file, container: definition.container });
}

function inlineNames(site: Site): string[] {
  const definition = site.file.definitions[moduleAround(site).container];
  return definition ? [...inlineNames({ ...site, container: definition.container }), definition.name] : [];
}

/** How files make up crates. It is followed upward from a file, so that no crate has to be parsed whole. */
export class ModuleTree {
  readonly #project: Project;
  readonly #manifests: Manifests;
  readonly #declarers = new Map<string, Promise<Site | undefined>>();

  constructor(project: Project, manifests: Manifests) {
    this.#project = project;
    this.#manifests = manifests;
  }

  /** The file that a `mod name;` brings in. */
  async fileOf(
    file: SourceFile,
    { form, module, alias = '', container }: Import,
  ): Promise<string | undefined> {
    const inline = inlineNames({ file, container });
    const beside = folderOf(file.path);
    const below = joinPath(beside, stemOf(file.path));
    const isRoot = (await this.#isListedRoot(file.path)) || this.#isFoundRoot(file.path);
    const looksBeside =
      isRoot || nameOf(file.path) === 'mod.rs' || (form === FORMS.path && inline.length === 0);
    // A file that `#[path]` brought in looks beside itself too, which cannot be told from the file.
    const folders = looksBeside ? [beside, below] : [below, beside];
    const names = form === FORMS.path ? [module] : [`${alias}.rs`, `${alias}/mod.rs`];
    return folders
      .flatMap((folder) => names.map((name) => joinPath(folder, ...inline, name)))
      .find((path) => path !== file.path && this.#project.has(path));
  }

  async parentOf(site: Site): Promise<Site | undefined> {
    const definition = site.file.definitions[moduleAround(site).container];
    if (definition) return moduleAround({ file: site.file, container: definition.container });
    return this.#declarerOf(site.file.path);
  }

  /** Undefined for a file that no crate is known to hold. */
  async rootOf(path: string, seen = new Set<string>()): Promise<string | undefined> {
    if (seen.has(path)) return undefined;
    const declarer = await this.#declarerOf(path);
    if (declarer) return this.rootOf(declarer.file.path, seen.add(path));
    return this.#isFoundRoot(path) || (await this.#isListedRoot(path)) ? path : undefined;
  }

  async #isListedRoot(path: string): Promise<boolean> {
    return (
      (await this.#manifests.packageOf(path))?.roots.includes(path) ?? /(^|\/)(lib|main)\.rs$/.test(path)
    );
  }

  #isFoundRoot(path: string): boolean {
    const folder = this.#manifests.folderOf(path);
    return folder !== undefined && FOUND_BY_CARGO.test(folder ? path.slice(folder.length + 1) : path);
  }

  #declarerOf(path: string): Promise<Site | undefined> {
    return remember(this.#declarers, path, () => this.#findDeclarer(path));
  }

  async #findDeclarer(path: string): Promise<Site | undefined> {
    if (await this.#isListedRoot(path)) return undefined;
    const own = nameOf(path) === 'mod.rs' ? folderOf(path) : path.replace(/\.rs$/, '');
    const folder = folderOf(own);
    const usual = [...['mod.rs', 'lib.rs', 'main.rs'].map((name) => joinPath(folder, name)), `${folder}.rs`];
    const near = foldersAbove(own).flatMap((above) => this.#project.filesIn(above) ?? []);
    const searches: [words: string, among?: string[]][] = [
      [`mod ${nameOf(own)}`, [...usual, ...near.filter((one) => one.endsWith('.rs'))]],
      [`mod path ${nameOf(own)} rs`],
    ];
    for (const [words, among] of searches) {
      for (const candidate of await this.#project.mentioning(words, among)) {
        const file = await this.#project.file(candidate);
        if (!file) continue;
        for (const imported of file.imports.filter(declaresModule)) {
          if ((await this.fileOf(file, imported)) === path)
            return moduleAround({ file, container: imported.container });
        }
      }
    }
    return undefined;
  }
}
