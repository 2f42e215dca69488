import { remember } from '#contract/remember.ts';
import {
  DEFINITION_MARK,
  groupedBy,
  IMPORT_MARK,
  isType,
  languageOf,
  stemOf,
  type Chain,
  type Definition,
  type Export,
  type Import,
  type Located,
  type SourceFile,
  type Use,
} from '../../languages/index.ts';
import { usesIn, type Codebase } from '../codebase.ts';
import { aliasedName, calledName, isProtocolName, ownerName } from '../located.ts';

export interface FileUse {
  file: SourceFile;
  use: Use;
}

/** Exports under these names get whatever name each importer gives them. */
const NAMELESS_EXPORTS = new Set(['default', '=']);

const importsByOriginal = groupedBy(({ name, module }: Import) => name ?? module.split(/\W/).at(-1));

const definitionsByValue = groupedBy(({ value }: Definition) => value?.[0]);

/** A word that every import of this file holds. */
export function importWord(path: string): string {
  return languageOf(path)?.importWord?.(path) ?? stemOf(path);
}

/** A chain with its pointers spelled out, so that it can be compared with one from another version of the file. */
export function expandChain(file: SourceFile, chain: Chain): string[] {
  const [head = '', ...steps] = chain;
  const index = Number(head.slice(1));
  const imported = head.startsWith(IMPORT_MARK) ? file.imports[index] : undefined;
  const definition = head.startsWith(DEFINITION_MARK) ? file.definitions[index] : undefined;
  return [imported ? (imported.name ?? imported.module) : (definition?.name ?? head), ...steps];
}

/** Gathers the uses that may mean something, under its own name or any alias, parsing only files that hold the word. */
export class Candidates {
  readonly #codebase: Codebase;
  readonly #sources: readonly string[];
  readonly #searched = new Set<string>();
  readonly #names = new Map<SourceFile, Set<string>>();
  readonly #exportsByOriginal = new Map<SourceFile, Map<string | undefined, Export[]>>();

  constructor(codebase: Codebase, family: string) {
    this.#codebase = codebase;
    this.#sources = codebase.sourcesOf(family);
  }

  get uses(): FileUse[] {
    return [...this.#names].flatMap(([file, names]) =>
      [...names].flatMap((name) => usesIn(file, name).map((use) => ({ file, use }))),
    );
  }

  async addSymbol(symbol: Located): Promise<void> {
    const { name, kind } = symbol.definition;
    for (const accessor of symbol.definition.accessors ?? []) await this.add(accessor);
    if (name === 'default') return this.addExport(name, symbol.file.path);
    if (kind === 'constructor' || (isType(symbol.definition) && symbol.definition.parameters))
      await this.#addConstructed(calledName(symbol));
    // Such names are everywhere, and code that spells out a call to one also names its type.
    await this.add(name, kind === 'constructor' || isProtocolName(name) ? ownerName(symbol) : undefined);
  }

  /** `near` narrows the search to files that hold that word too. */
  async add(name: string, near?: string): Promise<void> {
    const words = near === undefined ? name : `${name} ${near}`;
    for (const file of await this.#filesWith(words)) await this.addIn(file, name);
  }

  /** A name that `file` imports, and that other files take from it. */
  addPassedOn(name: string, { path, language }: SourceFile): Promise<void> {
    return this.add(name, language.unnamedImports ? undefined : importWord(path));
  }

  /** A name under which the file at `path` exports something. */
  async addExport(name: string, path: string): Promise<void> {
    if (!NAMELESS_EXPORTS.has(name)) return this.add(name);
    const word = importWord(path);
    for (const file of await this.#filesWith(word, 'importers')) {
      for (const imported of file.imports) {
        const isNameless = imported.name === undefined || NAMELESS_EXPORTS.has(imported.name);
        if (isNameless && imported.module.includes(word)) await this.addIn(file, imported.alias ?? 'default');
      }
    }
  }

  /** Adds a name in one file, with whatever that file renames it to. */
  async addIn(file: SourceFile, name: string): Promise<void> {
    const names = remember(this.#names, file, () => new Set<string>());
    if (names.has(name)) return;
    names.add(name);
    for (const { alias, exported } of importsByOriginal(file.imports, name)) {
      if (alias === undefined || alias === name) continue;
      await this.addIn(file, alias);
      if (exported) await this.addPassedOn(alias, file);
    }
    for (const definition of definitionsByValue(file.definitions, name)) {
      if (aliasedName({ file, definition })) await this.add(definition.name);
    }
    const exports = remember(this.#exportsByOriginal, file, () =>
      Map.groupBy(file.exports ?? [], ({ value }) => expandChain(file, value).at(-1)),
    );
    for (const exported of exports.get(name) ?? []) {
      if (exported.name !== name) await this.addExport(exported.name, file.path);
    }
  }

  /** A type, and the subtypes that take its constructor for their own. */
  async #addConstructed(name: string): Promise<void> {
    await this.add(name);
    for (const file of await this.#filesWith(name, 'subtypes')) {
      if (!file.language.inheritsConstructors) continue;
      for (const { index, name: subtype, supertypes } of file.definitions) {
        if (!supertypes?.some((chain) => chain.at(-1) === name)) continue;
        if (!file.definitions.some((one) => one.container === index && one.kind === 'constructor'))
          await this.#addConstructed(subtype);
      }
    }
  }

  async #filesWith(words: string, purpose = ''): Promise<SourceFile[]> {
    if (this.#searched.has(`${purpose}:${words}`)) return [];
    this.#searched.add(`${purpose}:${words}`);
    return this.#codebase.files(await this.#codebase.mentioning(words, this.#sources));
  }
}
