import { LRUCache } from 'lru-cache';
import { remember } from '#contract/remember.ts';
import {
  isType,
  type Import,
  type Located,
  type Meaning,
  type Site,
  type SourceFile,
  type Use,
} from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { aliasedName, keyOf, parentOf } from '../located.ts';
import { ChainWalk } from './chains.ts';
import { found, symbolsOf } from './meanings.ts';
import { constructorsOf, supertypesOf } from './members.ts';

/** Work goes file by file, and the meanings of all the uses in a large change would fill hundreds of megabytes. */
const FILES_REMEMBERED = 128;

/** Says what names mean in one snapshot. It knows no language: each brings its symbols and its `Modules`. */
export class Resolver {
  readonly codebase: Codebase;
  readonly #settled = new Map<object, Map<string, Meaning>>();
  readonly #meanings = new LRUCache<SourceFile, Map<string, Promise<Meaning>>>({ max: FILES_REMEMBERED });

  constructor(codebase: Codebase) {
    this.codebase = codebase;
  }

  /** The file may be another snapshot's, to ask what a use would have meant in this one. */
  meaningOf(
    file: SourceFile,
    { container, chain, kind }: Pick<Use, 'container' | 'chain' | 'kind'>,
  ): Promise<Meaning> {
    const known = remember<SourceFile, Map<string, Promise<Meaning>>>(
      this.#meanings,
      file,
      () => new Map<string, Promise<Meaning>>(),
    );
    return remember(known, `${container} ${kind} ${chain.join(' ')}`, () =>
      this.#walk(file).evaluate({ file, container }, chain, kind),
    );
  }

  moduleOf(file: SourceFile, imported: Import): Promise<Meaning> {
    return this.#walk(file).moduleOf({ file, container: imported.container }, imported);
  }

  memberOf(type: Located, name: string): Promise<Meaning> {
    return this.#walk(type.file).member(found([type]), name, 'import');
  }

  /** What a call of this meaning runs: the symbols themselves, or a type's constructors. */
  async calleesOf(meaning: Meaning): Promise<Located[]> {
    const callees: Located[] = [];
    for (const symbol of symbolsOf(meaning)) {
      callees.push(
        ...(isType(symbol.definition)
          ? await constructorsOf(this.#walk(symbol.file), symbol)
          : await this.#aliased(symbol)),
      );
    }
    return callees;
  }

  /** The type or object that a member belongs to. */
  async ownerOf(member: Located): Promise<Located | undefined> {
    const { owner } = member.definition;
    return owner
      ? symbolsOf(await this.#walk(member.file).follow(member, owner, 'type'))[0]
      : parentOf(member);
  }

  /** A type and every supertype in the repository, by key. */
  async findAncestors(type: Located, keys = new Map<string, Located>()): Promise<Map<string, Located>> {
    if (keys.has(keyOf(type))) return keys;
    keys.set(keyOf(type), type);
    for (const parent of (await supertypesOf(this.#walk(type.file), type)).flatMap(symbolsOf)) {
      await this.findAncestors(parent, keys);
    }
    return keys;
  }

  canReach(site: Site, symbol: Located): boolean {
    return this.codebase.modulesOf(site.file.language)?.canReach?.(site, symbol) ?? true;
  }

  /** The functions that a symbol is another name for, or else the symbol itself. */
  async #aliased(symbol: Located): Promise<Located[]> {
    if (!aliasedName(symbol)) return [symbol];
    const meaning = await this.#walk(symbol.file).follow(symbol, symbol.definition.value);
    const isFunction = ({ definition }: Located): boolean => definition.kind === 'function';
    return meaning.kind === 'symbols' && !meaning.incomplete && meaning.symbols.every(isFunction)
      ? meaning.symbols
      : [symbol];
  }

  #walk(file: SourceFile): ChainWalk {
    return new ChainWalk(this.codebase, file.language, this.#settled);
  }
}
