import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pMap from 'p-map';
import type { SkippedFile } from '#contract/finding.ts';
import { remember } from '#contract/remember.ts';
import type { Snapshot } from '../../change/index.ts';
import type { FileUnits } from '../kinds/syntax/unit.ts';
import { type Language, type Modules, type Project, type SourceFile, type Use } from '../languages/index.ts';
import type { Layout } from './layout.ts';
import type { Blob, SymbolStore } from './parsing/symbol-store.ts';
import {
  unpackDeclarations,
  unpackUses,
  unpackUsesOnLines,
  usedNames,
  type SkipReason,
} from './parsing/packed-symbols.ts';
import { WordIndex, type WordedFile } from './parsing/word-index.ts';
import { hasAll, wordsOf, type Words } from './parsing/words.ts';

const LONGEST_TURN_MS = 15;
const SEARCHES_WORTH_AN_INDEX = 60;
const FILES_WORTH_AN_INDEX = 100;
/** Enough for the configuration files and for the source files that are being worked on. */
const TEXTS_KEPT = 128;

/** The searches so far in one list of paths. */
interface Search {
  count: number;
  files: Promise<WordedFile[]>;
  index?: Promise<WordIndex>;
}

const packedUses = new WeakMap<SourceFile, Buffer>();

export function usesIn(file: SourceFile, name: string): Use[] {
  return unpackUses(packedUses.get(file) as Buffer, name);
}

export function namesUsedIn(file: SourceFile): string[] {
  return usedNames(packedUses.get(file) as Buffer);
}

/** Those of one name are together. */
export function usesOnLines(file: SourceFile, lines: ReadonlySet<number>): Use[] {
  return unpackUsesOnLines(packedUses.get(file) as Buffer, lines);
}

/** One snapshot's source, parsed as it is asked for. It lasts for one piece of work, which `signal` can cancel. */
export class Codebase {
  readonly snapshot: Snapshot;
  readonly layout: Layout;
  readonly #store: SymbolStore;
  readonly #signal: AbortSignal | undefined;
  readonly #skipped = new Map<string, SkippedFile>();
  readonly #files = new Map<string, Promise<SourceFile | null>>();
  readonly #texts = new LRUCache<string, Promise<string | null>>({ max: TEXTS_KEPT });
  readonly #words = new Map<string, Words>();
  readonly #searches = new WeakMap<readonly string[], Search>();
  readonly #results = new Map<string, Promise<unknown>>();
  readonly #modules = new Map<string, Modules | undefined>();
  #turnEnds = 0;

  constructor(snapshot: Snapshot, layout: Layout, store: SymbolStore, signal?: AbortSignal) {
    this.snapshot = snapshot;
    this.layout = layout;
    this.#store = store;
    this.#signal = signal;
  }

  /** The files that were asked for and could not be parsed, by path. */
  get skipped(): SkippedFile[] {
    return [...this.#skipped.keys()].sort().map((path) => this.#skipped.get(path) as SkippedFile);
  }

  whySkipped(path: string): SkippedFile | undefined {
    return this.#skipped.get(path);
  }

  /** Null for a file that is missing, in no known language, or skipped. */
  file(path: string): Promise<SourceFile | null> {
    return remember(this.#files, path, () => this.#load(path));
  }

  async files(paths: readonly string[]): Promise<SourceFile[]> {
    if (paths.length > 1)
      return (await this.each(paths, (path) => this.file(path))).filter((file) => file !== null);
    // Most modules are one file, and setting up `each` costs more than a lookup in it.
    await this.pause();
    const file = paths[0] === undefined ? null : await this.file(paths[0]);
    return file ? [file] : [];
  }

  units({ path, language }: SourceFile): Promise<FileUnits | null> {
    return this.#store.units(this.#blob(path), language);
  }

  /** Puts a file in the cache without unpacking it, and says how many symbols it has. */
  async index(path: string): Promise<number> {
    const outcome = await this.#store.packed(this.#blob(path), this.layout.languageOf(path) as Language);
    return 'reason' in outcome ? (this.#skip(path, outcome) ?? 0) : outcome.symbolCount;
  }

  /** Like `file`, for a pass over every file: nothing is kept, and it has no uses. */
  async peek(path: string): Promise<SourceFile | null> {
    const language = this.layout.languageOf(path) as Language;
    const outcome = await this.#store.packed(this.#blob(path), language);
    if ('reason' in outcome) return this.#skip(path, outcome);
    return { ...unpackDeclarations(outcome), path, language };
  }

  /** Works on a few items at a time: enough to keep the parsers busy, and few enough to let other callers in. */
  each<Item, Result>(items: Iterable<Item>, work: (item: Item) => Promise<Result>): Promise<Result[]> {
    const step = async (item: Item): Promise<Result> => (await this.pause(), work(item));
    return pMap(items, step, { concurrency: this.#store.concurrency, signal: this.#signal });
  }

  /** Lets the event loop turn now and then, since cached work would otherwise never wait. Throws once cancelled. */
  async pause(): Promise<void> {
    this.#signal?.throwIfAborted();
    if (performance.now() < this.#turnEnds) return;
    await nextTurn();
    this.#turnEnds = performance.now() + LONGEST_TURN_MS;
  }

  /** Does a piece of work once, for as long as this lasts. Keys start with a word for the kind of work. */
  once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    return remember(this.#results, key, work) as Promise<Result>;
  }

  readText(path: string): Promise<string | null> {
    return remember<string, Promise<string | null>>(this.#texts, path, () => this.snapshot.readText(path));
  }

  sourcesOf(family: string): readonly string[] {
    return this.layout.byFamily.get(family) ?? [];
  }

  /** Those of the paths that hold every word of `name`. Nothing is parsed. Many searches of one list are quicker. */
  async mentioning(name: string, paths: readonly string[]): Promise<string[]> {
    const wanted = wordsOf(Buffer.from(name));
    const search = this.#searches.get(paths) ?? { count: 0, files: this.#wordsIn(paths) };
    this.#searches.set(paths, search);
    const files = await search.files;
    if (
      (search.count += 1) < SEARCHES_WORTH_AN_INDEX ||
      files.length < FILES_WORTH_AN_INDEX ||
      !wanted.length
    )
      return files.filter(({ words }) => hasAll(words, wanted)).map(({ path }) => path);
    return (await (search.index ??= WordIndex.build(files, () => this.pause()))).holding(wanted);
  }

  modulesOf(language: Language): Modules | undefined {
    if (!language.modules) return undefined;
    return remember(this.#modules, language.family, () =>
      language.modules?.(this.projectOf(language.family)),
    );
  }

  async #wordsIn(paths: readonly string[]): Promise<WordedFile[]> {
    const files = paths.filter((path) => this.layout.entries.get(path)?.kind === 'file');
    const unread = files.filter((path) => !this.#words.has(path));
    if (unread.length > 0) {
      await this.each(unread, async (path) => {
        const read = (): Promise<Words> => this.#store.words(this.#blob(path));
        this.#words.set(path, await this.once(`words ${path}`, read));
      });
    }
    return files.map((path) => ({ path, words: this.#words.get(path) as Words }));
  }

  projectOf(family: string): Project {
    const { entries, byFolder, byName } = this.layout;
    return {
      sources: this.sourcesOf(family),
      has: (path) => entries.has(path),
      filesIn: (folder) => byFolder.get(folder),
      filesNamed: (name) => byName.get(name) ?? [],
      filesMatching: (pattern) => [...entries.keys()].filter((path) => pattern.test(path)),
      readText: (path) => this.readText(path),
      file: (path) => this.file(path),
      mentioning: (name, among) => this.mentioning(name, among ?? this.sourcesOf(family)),
    };
  }

  #blob(path: string): Blob {
    return { repo: this.snapshot.repo, contentId: this.layout.entries.get(path)?.contentId ?? '' };
  }

  async #load(path: string): Promise<SourceFile | null> {
    const language = this.layout.languageOf(path);
    if (!language || this.layout.entries.get(path)?.kind !== 'file') return null;
    const [symbols] = await this.each([path], () => this.#store.symbols(this.#blob(path), language));
    if (!symbols || 'reason' in symbols) return symbols ? this.#skip(path, symbols) : null;
    const file = { ...symbols.declarations, path, language };
    packedUses.set(file, symbols.uses);
    return file;
  }

  #skip(path: string, { kind, reason }: SkipReason): null {
    this.#skipped.set(path, { path, kind, reason });
    return null;
  }
}
