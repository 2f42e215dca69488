import { setTimeout as delay } from 'node:timers/promises';
import type { SkippedFile } from '#contract/finding.ts';
import type {
  CodeSymbol,
  Definition,
  Hover,
  IndexEvent,
  Outline,
  OutlineEntry,
  Place,
  References,
  SymbolSearch,
} from '#contract/symbols.ts';
import { TOP_LEVEL, type Located, type Position } from '../languages/index.ts';
import { resolvePlace, type NameAtPlace } from './browsing/positions.ts';
import { searchSymbols } from './browsing/search.ts';
import { drawSymbolMap, type MapOptions, type SymbolMap } from './browsing/symbol-map.ts';
import { isTolerated } from './changes/diagnosis.ts';
import type { Codebase } from './codebase.ts';
import { describe, enclosing, fullName, locateAll } from './located.ts';
import { findEdges, findDefinitions, ReferenceWriter } from './resolving/references.ts';
import type { Resolver } from './resolving/resolver.ts';

/** Every symbol of a tree, kept between searches. */
export interface Catalogue {
  listed?: { symbols: CodeSymbol[]; skipped: SkippedFile[] };
}

/** An import that leads to no file of the repository. */
export interface OutsideImport {
  module: string;
  line: number;
  /** Its language's rules say that it cannot be a library's either. */
  isMissing: boolean;
  /** The code expects that it may fail. */
  isTolerated: boolean;
}

const PROGRESS_EVERY_MS = 100;

/** What can be asked about one snapshot. Only `index`, `search` and `map` read every file. */
export class SnapshotSymbols {
  readonly #codebase: Codebase;
  readonly #resolver: Resolver;
  readonly #catalogue: Catalogue;

  constructor(resolver: Resolver, catalogue: Catalogue) {
    this.#resolver = resolver;
    this.#codebase = resolver.codebase;
    this.#catalogue = catalogue;
  }

  async *index(): AsyncGenerator<IndexEvent> {
    const { sources } = this.#codebase.layout;
    let [done, symbols, isStopped] = [0, 0, false];
    const work = this.#codebase.each(sources, async (path) => {
      if (isStopped) return;
      const count = await this.#codebase.index(path);
      symbols += count;
      done += 1;
    });
    const finished = work.then(() => true);
    // A failure may come while the caller holds an event, and is thrown when it asks for the next.
    finished.catch(() => undefined);
    try {
      do yield { type: 'progress', done, total: sources.length };
      while (!(await Promise.race([finished, delay(PROGRESS_EVERY_MS, false, { ref: false })])));
    } finally {
      isStopped = true;
    }
    const { skipped } = this.#codebase;
    yield { type: 'done', files: sources.length - skipped.length, symbols, skipped };
  }

  async search(query: string, limit = Infinity): Promise<SymbolSearch> {
    const codebase = this.#codebase;
    const listIn = async (path: string): Promise<CodeSymbol[]> => {
      const file = await codebase.peek(path);
      return file ? locateAll(file).map(describe) : [];
    };
    const { symbols, skipped } = (this.#catalogue.listed ??= {
      symbols: (await codebase.each(codebase.layout.sources, listIn)).flat(),
      skipped: codebase.skipped,
    });
    const found = searchSymbols(symbols, query);
    return { results: found.slice(0, limit), total: found.length, skipped };
  }

  async map(options: MapOptions): Promise<SymbolMap & { skipped: SkippedFile[] }> {
    const files = await this.#codebase.files(options.only?.toSorted() ?? this.#codebase.layout.sources);
    return { ...drawSymbolMap(files, options), skipped: this.#codebase.skipped };
  }

  async outline(path: string): Promise<Outline> {
    const file = await this.#codebase.file(path);
    const children = Map.groupBy(file ? locateAll(file) : [], ({ definition }) => definition.container);
    const below = (index: number): OutlineEntry[] =>
      (children.get(index) ?? [])
        .map((one) => ({ ...describe(one), children: below(one.definition.index) }))
        .sort((a, b) => a.line - b.line);
    return {
      language: this.#codebase.layout.languageOf(path)?.id ?? null,
      symbols: below(TOP_LEVEL),
      partial: file !== null && file.errors.length > 0,
      skipped: this.#codebase.whySkipped(path) ?? null,
    };
  }

  /** The innermost symbol around a line. Null at the top level, and in a file that was not parsed. */
  async enclosing(path: string, line: number): Promise<CodeSymbol | null> {
    const file = await this.#codebase.file(path);
    const symbol = file && enclosing(file, line);
    return symbol ? describe(symbol) : null;
  }

  /** Where the grammar rejected the file. Null where it was not parsed, or its grammar is not to be trusted. */
  async syntaxErrors(path: string): Promise<Position[] | null> {
    const file = await this.#codebase.file(path);
    return file && !file.language.unreliableGrammar ? file.errors : null;
  }

  /** Whether the code expects this line to fail, as it does inside `try` with `except ImportError`. */
  async toleratesFailure(path: string, line: number): Promise<boolean> {
    const file = await this.#codebase.file(path);
    return file !== null && isTolerated(file, line);
  }

  async outsideImports(path: string): Promise<OutsideImport[]> {
    const file = await this.#codebase.file(path);
    if (!file) return [];
    const found: OutsideImport[] = [];
    for (const imported of file.imports) {
      const { module, line } = imported;
      const { kind } = await this.#resolver.moduleOf(file, imported);
      if (kind === 'external' || kind === 'missing')
        found.push({ module, line, isMissing: kind === 'missing', isTolerated: isTolerated(file, line) });
    }
    return found;
  }

  /** The files of a family of languages that hold every word of `name`. Nothing is parsed. */
  filesMentioning(name: string, family: string): Promise<string[]> {
    return this.#codebase.mentioning(name, this.#codebase.sourcesOf(family));
  }

  async definition(place: Place): Promise<Definition[]> {
    const found = await this.#nameAt(place);
    return found?.symbols.map((symbol) => ({ symbol: describe(symbol), resolution: found.resolution })) ?? [];
  }

  async hover(place: Place): Promise<Hover | null> {
    const found = await this.#nameAt(place);
    const [first] = found?.symbols ?? [];
    if (!found || !first) return null;
    const { column, endColumn, resolution, symbols } = found;
    return { symbol: describe(first), resolution, column, endColumn, others: symbols.length - 1 };
  }

  async references(place: Place): Promise<References> {
    return this.#referencesTo((await this.#nameAt(place))?.symbols ?? []);
  }

  /** `save`, `Store.save` or `Store::save`. */
  async referencesByName(typed: string): Promise<References> {
    const wanted = typed.trim().replace(/::|(?<=\w)#/g, '.');
    const name = wanted.slice(wanted.lastIndexOf('.') + 1);
    const symbols: Located[] = [];
    for (const family of name ? this.#codebase.layout.byFamily.keys() : []) {
      symbols.push(...(await findDefinitions(this.#codebase, name, family)));
    }
    return this.#referencesTo(symbols.filter((symbol) => `.${fullName(symbol)}`.endsWith(`.${wanted}`)));
  }

  async #nameAt(place: Place): Promise<NameAtPlace | undefined> {
    const file = await this.#codebase.file(place.path);
    return file ? resolvePlace(this.#resolver, file, place) : undefined;
  }

  async #referencesTo(symbols: Located[]): Promise<References> {
    const edges = await findEdges(this.#resolver, symbols);
    const seen = new Set<object>();
    const distinct = edges.filter(({ use }) => !seen.has(use) && seen.add(use));
    const writer = new ReferenceWriter(this.#codebase);
    const results = await this.#codebase.each(distinct, (edge) => writer.write(edge));
    return { symbols: symbols.map(describe), results, skipped: this.#codebase.skipped };
  }
}
