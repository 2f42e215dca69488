import type { Import } from '../file-symbols.ts';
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
} from '../language.ts';
import { folderOf, foldersAbove, joinPath, nameOf, stemOf } from '../paths.ts';
import { BUILT_INS, OBJECT_MEMBERS, PYTEST_FIXTURES, STANDARD_MODULES } from './built-ins.ts';

/** The module of the implied import that a test's parameter makes. */
export const FIXTURES = '<fixtures>';

/** The module of the implied import that a name in `__all__` makes. */
export const OWN_MODULE = '<own>';

const DEPENDENCY_FILES = ['pyproject.toml', 'setup.py', 'setup.cfg', 'requirements.txt', 'Pipfile'];
const USUAL_ROOTS = ['', 'src', 'lib'];

/** Packages, relative imports, `src` layouts and namespace packages, and pytest's fixtures. */
export class PythonModules implements Modules {
  readonly #project: Project;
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
    const root =
      dots > 0 ? foldersAbove(file.path)[dots - 1] : this.#rootHolding(first, file.path, rest.length > 0);
    if (root !== undefined)
      return (
        this.#at(joinPath(root, first, ...rest), first === '') ?? this.#absent(joinPath(root, first), rest)
      );
    if (dots > 0) return UNKNOWN;
    if (STANDARD_MODULES.has(first)) return EXTERNAL;
    const manifests = [
      ...DEPENDENCY_FILES.flatMap((name) => this.#project.filesNamed(name)),
      ...(this.#project.filesIn('requirements') ?? []),
    ];
    return { kind: 'external', assumed: (await this.#project.mentioning(first, manifests)).length === 0 };
  }

  async submodule({ id }: Module, name: string, lookup: Lookup): Promise<Meaning> {
    if (id.startsWith(FIXTURES)) return this.#otherFixture(name, lookup);
    return /^__\w+__$/.test(name) ? EXTERNAL : (this.#at(joinPath(id, name)) ?? MISSING);
  }

  async global(_site: Site, name: string): Promise<Meaning> {
    return BUILT_INS.has(name) || /^__\w+__$/.test(name) ? EXTERNAL : MISSING;
  }

  async unseenMember(_type: Located, name: string): Promise<Meaning> {
    return OBJECT_MEMBERS.has(name) ? EXTERNAL : MISSING;
  }

  #at(path: string, isFolder = false): Meaning | undefined {
    const endings = isFolder ? [] : ['.py', '.pyi'];
    const file = [
      joinPath(path, '__init__.py'),
      joinPath(path, '__init__.pyi'),
      ...endings.map((ending) => path + ending),
    ].find((one) => this.#project.has(one));
    const isCompiled = ['.pyx', '.c', '.py.in'].some((ending) => this.#project.has(path + ending));
    if (!file && !isCompiled && !this.#project.filesIn(path)) return undefined;
    return { kind: 'module', module: { id: path, files: file ? [file] : [], open: isCompiled && !file } };
  }

  /** A plain module has no submodules, unless it makes them up as `os` does `os.path`. */
  #absent(top: string, below: string[]): Meaning {
    return below.length > 0 && this.#project.has(`${top}.py`) ? UNKNOWN : MISSING;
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
    // Packages under a folder of tests or examples are only for the code beside them.
    const isOwn = (folder: string): boolean =>
      !/(^|\/)(tests?|examples?|fixtures|docs?)\//.test(folder) ||
      folder.split('/')[0] === from.split('/')[0];
    if (elsewhere !== undefined && others.length === 0 && isOwn(elsewhere)) return folderOf(elsewhere);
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
