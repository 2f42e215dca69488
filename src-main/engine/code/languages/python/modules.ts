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
} from '../language.ts';
import { folderOf, foldersAbove, joinPath, nameOf, stemOf } from '../paths.ts';
import {
  BUILT_INS,
  OBJECT_MEMBERS,
  PYTEST_FIXTURES,
  PYTHON_OWN_MODULES,
  STANDARD_MODULES,
} from './built-ins.ts';
import { findSourceRoots } from './source-roots.ts';

/** The module of the implied import that a test's parameter makes. */
export const FIXTURES = '<fixtures>';

/** The module of the implied import that a name in `__all__` makes. */
export const OWN_MODULE = '<own>';

const DEPENDENCY_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
const USUAL_ROOTS = ['', 'src', 'lib'];

/** Packages under a folder of tests or examples are only for the code beside them. */
function isOwn(folder: string, from: string): boolean {
  return (
    !/(^|\/)(tests?|examples?|fixtures|docs?)\//.test(folder) || folder.split('/')[0] === from.split('/')[0]
  );
}

/** Packages, relative imports, `src` layouts and namespace packages, and pytest's fixtures. */
export class PythonModules implements Modules {
  readonly #project: Project;
  /** The folders of each namespace package that has several, by its module's id. */
  readonly #portions = new Map<string, string[]>();
  #declaredRoots: Promise<string[]> | undefined;
  #folders: Set<string> | undefined;
  #packages: Map<string, string[]> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  async resolve({ file }: Site, { module }: Import): Promise<Meaning> {
    if (module === FIXTURES) {
      const conftests = foldersAbove(file.path).map((folder) => joinPath(folder, 'conftest.py'));
      const files = [...new Set([file.path, ...conftests])].filter((path) => this.#project.has(path));
      return { kind: 'module', module: { id: FIXTURES + file.path, files } };
    }
    if (module === OWN_MODULE) {
      const id = stemOf(file.path) === '__init__' ? folderOf(file.path) : file.path;
      return { kind: 'module', module: { id, files: [file.path] } };
    }
    const dots = /^\.*/.exec(module)?.[0].length ?? 0;
    const [first = '', ...rest] = module.slice(dots).split('.');
    const parent = dots > 0 ? foldersAbove(file.path)[dots - 1] : undefined;
    if (dots > 0 && parent === undefined) return UNKNOWN;
    const roots =
      parent === undefined ? await this.#rootsHolding(first, file.path, rest.length > 0) : [parent];
    if (roots.length > 0) {
      const tops = roots.map((root) => joinPath(root, first));
      const found = this.#among(
        tops.map((top) => joinPath(top, ...rest)),
        first === '',
      );
      // A plain module has no submodules, unless it makes them up as `os` does `os.path`.
      if (found.kind === 'missing' && rest.length > 0 && this.#project.has(`${tops[0]}.py`)) return UNKNOWN;
      // A library may have the same name as a plain file or folder, or be part of the same namespace.
      const mayBeLibrary =
        dots === 0 &&
        (PYTHON_OWN_MODULES.has(first) ||
          (!tops.some((top) => this.#isPackage(top)) && (await this.#isDependency(first))));
      if (!mayBeLibrary) return found;
      return found.kind === 'module'
        ? { kind: 'module', module: { ...found.module, uncertain: true } }
        : { kind: 'external', assumed: true };
    }
    if (STANDARD_MODULES.has(first)) return EXTERNAL;
    return { kind: 'external', assumed: !(await this.#isDependency(first)) };
  }

  async submodule({ id }: Module, name: string, lookup: Lookup): Promise<Meaning> {
    if (id.startsWith(FIXTURES)) return this.#otherFixture(name, lookup);
    const portions = this.#portions.get(id) ?? [id];
    return /^__\w+__$/.test(name)
      ? EXTERNAL
      : this.#among(portions.map((portion) => joinPath(portion, name)));
  }

  async global(_site: Site, name: string): Promise<Meaning> {
    return BUILT_INS.has(name) || /^__\w+__$/.test(name) ? EXTERNAL : MISSING;
  }

  async confirmMissing(file: SourceFile, { name }: Use, holder: Meaning | undefined): Promise<Meaning> {
    if (holder) return MISSING;
    // A notebook's commands, gettext and build tools such as SCons all define names from outside the file.
    const isSupplied =
      file.language.isDocument ||
      name === '_' ||
      (await this.#project.mentioning(`builtins ${name}`)).some((path) => path !== file.path) ||
      /noqa:.*F821|undefined-variable/.test((await this.#project.readText(file.path)) ?? '');
    return isSupplied ? UNKNOWN : MISSING;
  }

  async unseenMember(_type: Located, name: string): Promise<Meaning> {
    return OBJECT_MEMBERS.has(name) ? EXTERNAL : MISSING;
  }

  /** A namespace package has a portion under each of several roots. Any other module is at the first path that has it. */
  #among(paths: string[], isFolder = false): Meaning {
    const found = paths.flatMap((path) => this.#at(path, isFolder) ?? []);
    const module = found.find(({ files, open }) => files.length > 0 || open) ?? found[0];
    if (!module)
      return { kind: 'missing', paths: paths.flatMap((path) => [`${path}.py`, `${path}/__init__.py`]) };
    if (found.length > 1)
      this.#portions.set(
        module.id,
        found.map(({ id }) => id),
      );
    return { kind: 'module', module };
  }

  async #isDependency(name: string): Promise<boolean> {
    const manifests = [
      ...DEPENDENCY_FILES.flatMap((file) => this.#project.filesNamed(file)),
      ...(this.#project.filesIn('requirements') ?? []),
    ];
    return (await this.#project.mentioning(name, manifests)).length > 0;
  }

  /** The nearest root that has this top-level name and, if it is a namespace there, the other roots that share it. */
  async #rootsHolding(name: string, from: string, isDotted: boolean): Promise<string[]> {
    const holds = (root: string): boolean =>
      this.#project.has(joinPath(root, `${name}.py`)) || this.#sourceFolders().has(joinPath(root, name));
    const declared = (await (this.#declaredRoots ??= findSourceRoots(this.#project))).filter(
      (root) => holds(root) && isOwn(joinPath(root, name), from),
    );
    const portions = declared.filter((root) => !this.#project.has(joinPath(root, `${name}.py`)));
    const nearest = this.#rootHolding(name, from, isDotted);
    if (nearest === undefined) {
      // Unrelated projects may each have a package or module of one name.
      const isShared =
        portions.length > 0 && (await this.#isSplit(portions.map((root) => joinPath(root, name))));
      return isShared ? portions : declared.length === 1 ? declared : [];
    }
    const all = [...new Set([nearest, ...portions])];
    const isFile = !this.#project.filesIn(joinPath(nearest, name));
    if (all.length === 1 || isFile) return [nearest];
    if (await this.#isSplit(all.map((root) => joinPath(root, name)))) return all;
    // A real package comes before a plain folder of its name.
    const packages = all.filter((root) => this.#isPackage(joinPath(root, name)));
    return [packages.length === 1 ? (packages[0] as string) : nearest];
  }

  /** Whether the folders are portions of one namespace: each has no `__init__.py`, or one that only extends the path. */
  async #isSplit(folders: string[]): Promise<boolean> {
    for (const folder of folders) {
      const init = await this.#project.readText(joinPath(folder, '__init__.py'));
      if (init !== null && !/extend_path|declare_namespace/.test(init)) return false;
    }
    return true;
  }

  /** Every folder with Python source in or below it. */
  #sourceFolders(): Set<string> {
    return (this.#folders ??= new Set(this.#project.sources.flatMap(foldersAbove)));
  }

  #at(path: string, isFolder: boolean): Module | undefined {
    const endings = isFolder ? [] : ['.py', '.pyi'];
    const file = [
      joinPath(path, '__init__.py'),
      joinPath(path, '__init__.pyi'),
      ...endings.map((ending) => path + ending),
    ].find((one) => this.#project.has(one));
    const isCompiled = ['.pyx', '.c', '.py.in'].some((ending) => this.#project.has(path + ending));
    if (!file && !isCompiled && !this.#project.filesIn(path)) return undefined;
    return { id: path, files: file ? [file] : [], open: isCompiled && !file };
  }

  #isPackage(folder: string): boolean {
    return this.#project.has(joinPath(folder, '__init__.py'));
  }

  /** The folder on the import path in which this top-level name is found. */
  #rootHolding(name: string, from: string, isDotted: boolean): string | undefined {
    const above = foldersAbove(from);
    const outside = above.slice(
      above.findLastIndex((folder) => folder !== '' && this.#isPackage(folder)) + 1,
    );
    const roots = outside.flatMap((folder) => USUAL_ROOTS.map((root) => joinPath(folder, root)));
    const near = roots.find(
      (root) => this.#isPackage(joinPath(root, name)) || this.#project.has(joinPath(root, `${name}.py`)),
    );
    // `shop/shop.py` is not what `import shop.cart` means, even where `shop` has no `__init__.py`.
    const isShadow = near !== undefined && !this.#isPackage(joinPath(near, name)) && isDotted;
    const namespace = isShadow ? roots.find((root) => this.#isNamespace(joinPath(root, name))) : undefined;
    if (near !== undefined) return namespace ?? near;

    const tops = (): string[] =>
      this.#project
        .filesNamed('__init__.py')
        .map(folderOf)
        .filter((folder) => !this.#isPackage(folderOf(folder)));
    const [elsewhere, ...others] = (this.#packages ??= Map.groupBy(tops(), nameOf)).get(name) ?? [];
    if (elsewhere !== undefined && others.length === 0 && isOwn(elsewhere, from)) return folderOf(elsewhere);
    return roots.find((root) => this.#isNamespace(joinPath(root, name)));
  }

  #isNamespace(folder: string): boolean {
    const files = this.#project.filesIn(folder);
    return (
      !!files &&
      (files.some((path) => path.endsWith('.py')) ||
        this.#project.filesNamed('__init__.py').some((path) => folderOf(folderOf(path)) === folder))
    );
  }

  /** A plugin can supply a fixture: one that is installed, or any module of this repository. */
  async #otherFixture(name: string, lookup: Lookup): Promise<Meaning> {
    if (PYTEST_FIXTURES.has(name)) return EXTERNAL;
    const supplies = new RegExp(`fixture\\b[^:]*?(name ?= ?["']${name}["']|def ${name}\\b)`);
    for (const path of await this.#project.mentioning(`${name} fixture`)) {
      if (!supplies.test((await this.#project.readText(path)) ?? '')) continue;
      const isPlugin = (await this.#project.mentioning(`pytest_plugins ${stemOf(path)}`)).some(
        (one) => one !== path,
      );
      const supplied = isPlugin
        ? await lookup.member({ kind: 'module', module: { id: path, files: [path] } }, name)
        : UNKNOWN;
      return supplied.kind === 'symbols' ? supplied : UNKNOWN;
    }
    return {
      kind: 'missing',
      doubt: 'Unless an installed pytest plugin supplies this fixture, the test cannot start.',
    };
  }
}
