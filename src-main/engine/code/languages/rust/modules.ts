import { TOP_LEVEL, type Import, type Use } from '../file-symbols.ts';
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
import { folderOf, joinPath } from '../paths.ts';
import { PRELUDE, STANDARD_CRATES, STANDARD_MACROS } from './built-ins.ts';
import { FORMS } from './forms.ts';
import { Impls } from './impls.ts';
import { Macros } from './macros.ts';
import { Manifests } from './manifests.ts';
import { declaresModule, moduleAround, ModuleTree } from './module-tree.ts';

type Members = (name: string, lookup: Lookup) => Promise<Meaning>;

function fileModule(path: string | undefined): Meaning {
  return path === undefined ? UNKNOWN : { kind: 'module', module: { id: path, files: [path] } };
}

function moduleAt(site: Site | undefined): Meaning {
  const definition = site?.file.definitions[site.container];
  if (!site || !definition) return fileModule(site?.file.path);
  return { kind: 'symbols', symbols: [{ file: site.file, definition }] };
}

/** The package `md-5` is the crate `md5`, and `rust-ini` is `ini`. */
const looseName = (name: string): string => name.replace(/^(rust_|lib)|_rs$|_/g, '');

/** Crates from `Cargo.toml`, modules from `mod`, and the paths of `use`. */
export class RustModules implements Modules {
  readonly #project: Project;
  readonly #manifests: Manifests;
  readonly #tree: ModuleTree;
  readonly #macros: Macros;
  readonly #impls: Impls;
  /** Modules with no files, whose members are worked out when they are asked for. */
  readonly #virtual = new Map<string, Members>();

  constructor(project: Project) {
    this.#project = project;
    this.#manifests = new Manifests(project);
    this.#tree = new ModuleTree(project, this.#manifests);
    this.#macros = new Macros(project, this.#manifests);
    this.#impls = new Impls(project, this.#macros);
  }

  async resolve(site: Site, imported: Import, lookup: Lookup): Promise<Meaning> {
    const { file } = site;
    switch (imported.form) {
      case FORMS.module:
      case FORMS.path: {
        const path = await this.#tree.fileOf(file, imported);
        if (path !== undefined) return fileModule(path);
        // Nothing compiles the declarations of a file that is in no crate.
        if ((await this.#tree.rootOf(file.path)) === undefined) return UNKNOWN;
        return { kind: 'missing', paths: [joinPath(folderOf(file.path), `${imported.alias}.rs`)] };
      }
      case FORMS.crate:
      case FORMS.macroCrate:
        return this.#externCrate(file, imported.module);
      case FORMS.macros:
        return this.#virtualModule((name) => this.#macro(file, name));
      case FORMS.expansion:
      case FORMS.derived:
        return this.#virtualModule(async (name) =>
          (await this.#macros.mayDefine(file, imported, name)) ? UNKNOWN : MISSING,
        );
    }
    if (imported.module === '' || imported.module === '::')
      return this.#virtualModule((name, walk) => this.#start(site, imported.module + name, walk, 'import'));

    const [first = '', ...rest] = imported.module.split(/(?<!^)::/);
    let module = first === 'self' || first === 'super' ? moduleAround(site) : undefined;
    if (module && first === 'super') rest.unshift(first);
    for (; module && rest[0] === 'super'; rest.shift()) {
      module = await this.#tree.parentOf(module);
      if (!module) return UNKNOWN;
    }
    let meaning = module ? moduleAt(module) : await this.#start(site, first, lookup, 'qualifier');
    for (const name of rest) meaning = await lookup.member(meaning, name, 'qualifier');
    return meaning;
  }

  async submodule({ id }: Module, name: string, lookup: Lookup): Promise<Meaning> {
    const members = this.#virtual.get(id);
    if (members) return members(name, lookup);
    // `#[macro_export]` puts a macro at the root of its crate, wherever it is written.
    const symbols: Located[] = [];
    for (const macro of await this.#macros.named(name)) {
      const isExported = macro.definition.visibility === 'public';
      if (isExported && (await this.#tree.rootOf(macro.file.path)) === id) symbols.push(macro);
    }
    if (symbols.length > 0) return { kind: 'symbols', symbols };
    return (await this.#macros.named(name)).length === 0 && (await this.#macros.isWritten(name))
      ? UNKNOWN
      : MISSING;
  }

  async global({ file }: Site, name: string, _lookup: Lookup, usage: Usage): Promise<Meaning> {
    if (PRELUDE.has(name)) return EXTERNAL;
    if (usage === 'call' || usage === 'value') return MISSING;
    const crate = await this.#crate(file, name);
    if (crate) return crate;
    const renamed = (await this.#rootFile(file))?.imports.find(
      ({ form, local }) => local === name && (form === FORMS.crate || form === FORMS.macroCrate),
    );
    if (renamed) return this.#externCrate(file, renamed.module);
    if (usage === 'import' && (await this.#macros.isWritten(name))) return this.#macro(file, name);
    const mayBeCrate = /^[a-z]/.test(name) && !(await this.#manifests.packageOf(file.path));
    return mayBeCrate ? EXTERNAL : MISSING;
  }

  /** Macros come from more places than Assay follows. */
  async confirmMissing(_file: SourceFile, _use: Use, holder: Meaning | undefined): Promise<Meaning> {
    return holder?.kind === 'module' && this.#virtual.has(holder.module.id) ? UNKNOWN : MISSING;
  }

  filesExtending(type: Located): Promise<readonly string[]> {
    return this.#impls.filesFor(type);
  }

  unseenMember(type: Located, name: string, lookup: Lookup): Promise<Meaning> {
    return this.#impls.unseenMember(type, name, lookup);
  }

  canReach({ file: from }: Site, { file, definition }: Located): boolean {
    if (from.path === file.path || definition.visibility === 'public' || definition.kind === 'macro')
      return true;
    if (definition.visibility === 'internal')
      return this.#manifests.folderOf(from.path) === this.#manifests.folderOf(file.path);
    // What is private is seen by the modules below, which are in the same folder unless `#[path]` says otherwise.
    const children = file.imports.filter(declaresModule);
    if (children.some(({ form }) => form === FORMS.path)) return true;
    const below = from.path.slice(folderOf(file.path).length).split(/\/|\.rs$/);
    return (
      from.path.startsWith(folderOf(file.path)) && children.some(({ alias = '' }) => below.includes(alias))
    );
  }

  #virtualModule(members: Members): Meaning {
    const id = `<${this.#virtual.size}>`;
    this.#virtual.set(id, members);
    return { kind: 'module', module: { id, files: [] } };
  }

  async #rootFile({ path }: SourceFile): Promise<SourceFile | null> {
    const root = await this.#tree.rootOf(path);
    return root === undefined ? null : this.#project.file(root);
  }

  /** The first part of a path, with its leading `::` if it has one. */
  async #start(site: Site, first: string, lookup: Lookup, usage: Usage): Promise<Meaning> {
    const { file } = site;
    if (first === 'crate') return fileModule(await this.#tree.rootOf(file.path));
    const name = first.replace('::', '');
    if ((await this.#manifests.packageOf(file.path))?.is2015) {
      const atRoot = await lookup.member(fileModule(await this.#tree.rootOf(file.path)), name, usage);
      const isSettled = atRoot.kind !== 'missing' && atRoot.kind !== 'unknown';
      return isSettled ? atRoot : ((await this.#crate(file, name)) ?? atRoot);
    }
    if (name !== first) return this.global(site, name, lookup, 'qualifier');
    const meaning = await lookup.evaluate(site, [name], usage);
    // The lookup above does not see imports made inside a function.
    const isLocal = file.imports.some(
      (one) =>
        one.alias === name && one.container === site.container && one.container !== TOP_LEVEL && !one.local,
    );
    return meaning.kind === 'missing' && isLocal ? UNKNOWN : meaning;
  }

  async #externCrate(file: SourceFile, name: string): Promise<Meaning> {
    if (name === 'self') return fileModule(await this.#tree.rootOf(file.path));
    return (await this.#crate(file, name)) ?? EXTERNAL;
  }

  /** Undefined if the file's package has no crate of this name. */
  async #crate(file: SourceFile, name: string): Promise<Meaning | undefined> {
    if (STANDARD_CRATES.has(name)) return EXTERNAL;
    const own = await this.#manifests.packageOf(file.path);
    if (!own) return undefined;
    for (const [key, { folder, isRenamed }] of own.dependencies) {
      const library = folder === undefined ? undefined : (await this.#manifests.packageIn(folder))?.library;
      if (!library && looseName(key) === looseName(name)) return EXTERNAL;
      if (library && (isRenamed ? key : library.name) === name) return fileModule(library.root);
    }
    const { library } = own;
    return library.name === name && this.#project.has(library.root) ? fileModule(library.root) : undefined;
  }

  async #macro(file: SourceFile, name: string): Promise<Meaning> {
    const symbols = await this.#macros.seenFrom(file, name);
    if (symbols.length > 0) return { kind: 'symbols', symbols };
    if (STANDARD_MACROS.has(name)) return EXTERNAL;
    const root = await this.#rootFile(file);
    const mayBeSupplied =
      !root ||
      root.imports.some(({ form }) => form === FORMS.macroCrate) ||
      file.imports.some((one) => one.alias === name || (one.name === '*' && !one.implied)) ||
      (await this.#macros.isWritten(name));
    return mayBeSupplied ? UNKNOWN : MISSING;
  }
}
