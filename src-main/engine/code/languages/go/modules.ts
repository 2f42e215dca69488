import { remember } from '#contract/remember.ts';
import type { Import, Use } from '../file-symbols.ts';
import {
  EXTERNAL,
  MISSING,
  UNKNOWN,
  type Located,
  type Lookup,
  type Meaning,
  type Module,
  type Modules,
  type Project,
  type Site,
  type SourceFile,
  type Usage,
} from '../language.ts';
import { folderOf, nameOf } from '../paths.ts';
import { BUILT_INS, EMBEDDED_METHODS, OFTEN_EMBEDDED } from './built-ins.ts';
import { ImportPaths } from './go-mod.ts';

/** The form of an import with no name of its own, whose `local` is only a guess from the path. */
export const UNNAMED = 'unnamed';

const isTest = (path: string): boolean => path.endsWith('_test.go');

/** A package is the files of one folder that declare its name, whatever their build tags. */
export class GoModules implements Modules {
  readonly #project: Project;
  readonly #importPaths: ImportPaths;
  readonly #packages = new Map<string, Promise<string[]>>();

  constructor(project: Project) {
    this.#project = project;
    this.#importPaths = new ImportPaths(project);
  }

  async resolve({ file }: Site, { module }: Import): Promise<Meaning> {
    const folder = await this.#importPaths.folderFor(module, file.path);
    if (folder === undefined) return EXTERNAL;
    const name = await this.#importedName(folder);
    if (name === undefined)
      return {
        kind: 'missing',
        paths: [`${folder}/${nameOf(folder)}.go`, `${folder}/${nameOf(folder)}.pb.go`],
      };
    // An external test also sees what the package's own tests declare.
    const withTests = isTest(file.path) && folderOf(file.path) === folder;
    return { kind: 'module', module: await this.#module(folder, name, withTests) };
  }

  async implicit({ path, package: name = '' }: SourceFile): Promise<Module[]> {
    return [await this.#module(folderOf(path), name, isTest(path))];
  }

  async global(site: Site, name: string, _lookup: Lookup, usage: Usage): Promise<Meaning> {
    if (BUILT_INS.has(name)) return EXTERNAL;
    if (usage === 'call') return MISSING;
    for (const imported of site.file.imports.filter(({ form }) => form === UNNAMED)) {
      const folder = await this.#importPaths.folderFor(imported.module, site.file.path);
      const isNamed =
        folder === undefined
          ? imported.module.replaceAll('-', '').split('/').slice(-2).join().includes(name)
          : (await this.#importedName(folder)) === name;
      if (isNamed && (folder !== undefined || usage === 'qualifier')) return this.resolve(site, imported);
    }
    return MISSING;
  }

  filesExtending({ file }: Located): Promise<string[]> {
    return this.#filesOf(folderOf(file.path), file.package ?? '');
  }

  async unseenMember({ file, definition }: Located, name: string): Promise<Meaning> {
    if (!EMBEDDED_METHODS.has(name)) return MISSING;
    const lines = ((await this.#project.readText(file.path)) ?? '').split('\n');
    const parts = lines
      .slice(definition.startLine - 1, definition.endLine)
      .flatMap((line) => line.split(/[;{}]|\/\/|`/));
    return parts.some((part) => OFTEN_EMBEDDED.test(part.trim().replace('*', ''))) ? EXTERNAL : MISSING;
  }

  /** In a literal of a named map or list, a key is spelled as a field would be. */
  async confirmMissing(_file: SourceFile, { call }: Use, holder: Meaning | undefined): Promise<Meaning> {
    const types = holder?.kind === 'instance' ? holder.types : [];
    const hasNoFields = types.some(({ definition }) => definition.kind === 'type' && !definition.supertypes);
    return hasNoFields && !call ? UNKNOWN : MISSING;
  }

  #sourcesIn(folder: string): string[] {
    return (this.#project.filesIn(folder) ?? []).filter((path) => /^[^._].*\.go$/.test(nameOf(path)));
  }

  /** Undefined where the folder has nothing to import. A `main` beside a package is a generator. */
  async #importedName(folder: string): Promise<string | undefined> {
    let fallback: string | undefined;
    for (const path of this.#sourcesIn(folder).filter((one) => !isTest(one))) {
      const name = (await this.#project.file(path))?.package;
      if (name !== undefined && name !== 'main') return name;
      fallback ??= name ?? '';
    }
    return fallback;
  }

  async #module(folder: string, name: string, withTests: boolean): Promise<Module> {
    const files = (await this.#filesOf(folder, name)).filter((path) => withTests || !isTest(path));
    return { id: `${folder} ${name} ${withTests}`, files };
  }

  #filesOf(folder: string, name: string): Promise<string[]> {
    return remember(this.#packages, `${folder} ${name}`, () => this.#findFiles(folder, name));
  }

  /** Parses only the files whose words leave their package in doubt. */
  async #findFiles(folder: string, name: string): Promise<string[]> {
    const possible = await this.#project.mentioning(name, this.#sourcesIn(folder));
    const doubtful = new Set([
      ...(await this.#project.mentioning(`${name}_test`, possible)),
      ...(await this.#project.mentioning('main build', possible)),
    ]);
    const files: string[] = [];
    for (const path of possible) {
      if (!doubtful.has(path) || ((await this.#project.file(path))?.package ?? name) === name)
        files.push(path);
    }
    return files;
  }
}
