import { rememberUnlessFailed } from '#contract/remember.ts';
import { TOP_LEVEL, type Import, type Use } from '../file-symbols.ts';
import { exportsByName } from '../grouped.ts';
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
import { confirmUndefinedName, isGlobal } from './globals.ts';
import { Packages } from './packages.ts';
import { PathAliases } from './path-aliases.ts';

const ENDINGS = [
  ...'.ts .tsx .js .jsx .mts .cts .mjs .cjs .d.ts .json .vue .svelte'.split(' '),
  // React Native picks one of these for each platform.
  ...['.native', '.ios', '.android', '.web'].flatMap((platform) =>
    ['.ts', '.tsx', '.js', '.jsx'].map((ending) => platform + ending),
  ),
];
/** TypeScript imports a file by the name that it will have once compiled. */
const SOURCES_OF: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.jsx', '.d.ts'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts', '.d.mts'],
  '.cjs': ['.cts', '.d.cts'],
};
const AUTO_IMPORTERS = /^(nuxt|nitro(pack)?|wxt|unimport|@nuxt\/kit|.*auto-?import)$/;
const MODULE_VALUE = '=';
const ON_EVERY_OBJECT = /^(constructor|toString|toLocaleString|valueOf|hasOwnProperty)$/;
const ON_EVERY_FUNCTION = /^(name|length|call|apply|bind)$/;
const MAY_BE_ATTACHED: Meaning = { kind: 'missing', doubt: 'Other code may add it while the program runs.' };

const MAY_BE_ELSEWHERE = 'Assay found no configuration for this alias, so it may lead elsewhere.';

function sourcesOf(path: string): string[] {
  const ending = /\.\w+$/.exec(path)?.[0] ?? '';
  return (SOURCES_OF[ending] ?? []).map((source) => path.slice(0, -ending.length) + source);
}

function missingAt(paths: string[], doubt?: string): Meaning {
  return {
    kind: 'missing',
    doubt,
    paths: paths.flatMap((path) => [
      path,
      ...sourcesOf(path),
      `${path}.ts`,
      `${path}.js`,
      `${path}/index.js`,
    ]),
  };
}

/** Node's and TypeScript's resolution, with the aliases that bundlers commonly add. */
export class ScriptModules implements Modules {
  readonly #project: Project;
  readonly #packages: Packages;
  readonly #aliases: PathAliases;
  /** By name. Each search reads every file that mentions the name, and every one of those may ask. */
  readonly #ambientNames = new Map<string, Promise<boolean>>();

  constructor(project: Project) {
    this.#project = project;
    this.#packages = new Packages(project);
    this.#aliases = new PathAliases(project, this.#packages);
  }

  async resolve({ file }: Site, imported: Import): Promise<Meaning> {
    const [, specifier = '', query] = /^(.[^?]*)(\?.*)?$/s.exec(imported.module) ?? [];
    const found = await this.#find(file.path, specifier);
    if (found.kind !== 'module') return found;
    // A query makes a bundler turn the file into something else.
    if (query) return { kind: 'module', module: { id: imported.module, files: [], open: true } };
    return found;
  }

  /** A CommonJS module has the members of its value, and is its own default export. */
  async submodule(module: Module, name: string, lookup: Lookup): Promise<Meaning> {
    if (name === MODULE_VALUE) return MISSING;
    const value = await this.moduleValue(module, lookup, name === 'default' ? 'value' : 'qualifier');
    if (value && name === 'default') return value;
    const path = module.files[0] ?? '';
    const text = value || name === 'default' ? ((await this.#project.readText(path)) ?? '') : '';
    if (value) {
      const member = await lookup.member(value, name);
      const isFunction =
        value.kind === 'symbols' &&
        value.symbols.every(
          ({ file, definition }) => file.path === path && !file.open && definition.kind === 'function',
        );
      const isAbsent =
        isFunction && !text.includes(name) && !ON_EVERY_FUNCTION.test(name) && !ON_EVERY_OBJECT.test(name);
      return member.kind === 'unknown' && isAbsent ? MAY_BE_ATTACHED : member;
    }
    if (name === 'default' && !/^\s*(export|import)\s/m.test(text)) return { kind: 'module', module };
    // A declaration file exports what it declares, and one beside a script may add types to it.
    const declarations = path.replace(/(\.d)?\.([cm]?)[jt]s$/, '.d.$2ts');
    const isDeclared = /\.d\.[cm]?ts$/.test(declarations) && (await this.#project.file(declarations));
    return isDeclared && isDeclared.definitions.some((definition) => definition.name === name)
      ? UNKNOWN
      : MISSING;
  }

  async global({ file }: Site, name: string): Promise<Meaning> {
    if (await isGlobal(name)) return EXTERNAL;
    // Auto-imports, which are usual with Vue, and `declare global` can each supply a name that no import does.
    if (file.path.endsWith('.vue')) return UNKNOWN;
    // Scripts that are not modules share one scope.
    const isScript = file.imports.length === 0 && file.exports?.length === 0;
    if (isScript && (await this.#project.mentioning(name)).length > 1) return UNKNOWN;
    const isAmbient = await rememberUnlessFailed(this.#ambientNames, name, () => this.#isAmbient(name));
    return isAmbient ? UNKNOWN : MISSING;
  }

  async #isAmbient(name: string): Promise<boolean> {
    for (const path of await this.#project.mentioning(name)) {
      const declares =
        path.endsWith('.d.ts') || (await this.#project.mentioning('declare global', [path])).length > 0;
      const other = declares ? await this.#project.file(path) : null;
      const isAmbient =
        other?.definitions.some((one) => one.name === name) &&
        exportsByName(other.exports, name).length === 0;
      if (isAmbient) return true;
    }
    return false;
  }

  async unseenMember({ file, definition }: Located, name: string): Promise<Meaning> {
    if (ON_EVERY_OBJECT.test(name)) return EXTERNAL;
    // An enum's values are strings or numbers.
    if (definition.kind === 'enum' && (name in String.prototype || name in Number.prototype)) return EXTERNAL;
    // Another file may add to the type, inside `declare module`.
    for (const other of await this.#project.mentioning(
      `declare module interface ${definition.name} ${name}`,
    )) {
      const { definitions = [] } = (await this.#project.file(other)) ?? {};
      const adds = definitions.some(
        (one) => one.name === name && definitions[one.container]?.name === definition.name,
      );
      if (adds && other !== file.path) return UNKNOWN;
    }
    return MISSING;
  }

  async confirmMissing(file: SourceFile, use: Use, holder: Meaning | undefined): Promise<Meaning> {
    if (holder?.kind === 'module') {
      // Only ES modules and plain assignments to `exports` list their names in a way that can be trusted.
      const [path = ''] = holder.module.files;
      const text = (await this.#project.readText(path)) ?? '';
      // A script also exports the types that its comments define.
      if (/@(typedef|callback)\b/.test(text) && text.includes(use.name)) return UNKNOWN;
      const isListed = /^export\s/m.test(text) ? !/\.d\.[cm]?ts$/.test(path) : !text.includes(use.name);
      return isListed && text.includes('export') ? MISSING : UNKNOWN;
    }
    // A promise counts as what it holds, and a type may describe a function.
    if (holder)
      return /^(then|catch|finally)$/.test(use.name) || ON_EVERY_FUNCTION.test(use.name) ? UNKNOWN : MISSING;
    const isAutoImported = await this.#packages.dependsOn(file.path, AUTO_IMPORTERS);
    return isAutoImported ? UNKNOWN : confirmUndefinedName(this.#project, file, use);
  }

  /** Only TypeScript enforces `private`, and only of a class's members. */
  canReach(site: Site, { file, definition }: Located): boolean {
    const isHidden =
      definition.visibility === 'private' && file.definitions[definition.container]?.kind === 'class';
    return !isHidden || site.file.path === file.path || !/\.[cm]?tsx?$/.test(site.file.path);
  }

  async moduleValue(module: Module, lookup: Lookup, usage: Usage): Promise<Meaning | undefined> {
    const file = await this.#project.file(module.files[0] ?? '');
    const value = exportsByName(file?.exports, MODULE_VALUE).at(-1)?.value;
    if (!file || !value) return undefined;
    const meaning = await lookup.evaluate({ file, container: TOP_LEVEL }, value, usage);
    return meaning.kind === 'missing' ? UNKNOWN : meaning;
  }

  async #find(from: string, specifier: string): Promise<Meaning> {
    if (/^\.\.?(\/|$)/.test(specifier)) {
      const path = joinPath(folderOf(from), specifier);
      const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
      const find = async (one: string): Promise<Meaning | undefined> =>
        (isFolder ? undefined : this.#file(one)) ?? this.#folder(one);
      let found = await find(path);
      const others = found ? [] : await this.#aliases.underOtherRoots(from, path);
      for (const other of others) found ??= await find(other);
      return found ?? missingAt([path, ...others]);
    }
    const aliased = await this.#aliases.candidates(from, specifier);
    const packaged = await this.#packages.candidates(from, specifier);
    for (const path of [...aliased.paths, ...packaged]) {
      const found = this.#file(path) ?? (await this.#folder(path));
      if (found) return found;
    }
    // A workspace package may publish files that only a build makes.
    const namesSource = packaged.length === 1 && /(?<!\.d)\.([cm]?tsx?|svelte|vue)$/.test(packaged[0] ?? '');
    if (aliased.otherwise === 'missing' || namesSource) return missingAt([...aliased.paths, ...packaged]);
    if (aliased.otherwise === 'doubtful') return missingAt(aliased.paths, MAY_BE_ELSEWHERE);
    return packaged.length > 0 ? UNKNOWN : EXTERNAL;
  }

  #file(path: string): Meaning | undefined {
    const found = [path, ...sourcesOf(path), ...ENDINGS.map((added) => path + added)].find((one) =>
      this.#project.has(one),
    );
    return found === undefined ? undefined : { kind: 'module', module: { id: found, files: [found] } };
  }

  async #folder(path: string): Promise<Meaning | undefined> {
    if (!this.#project.filesIn(path)) return undefined;
    const entries = await this.#packages.entriesOf(path);
    const found = [...entries, joinPath(path, 'index')].map((entry) => this.#file(entry)).find(Boolean);
    return found ?? (entries.length > 0 ? UNKNOWN : undefined);
  }
}
