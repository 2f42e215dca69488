import { LRUCache } from 'lru-cache';
import type { Repo } from '../../../git/index.ts';
import { UNITS_VERSION, type FileUnits } from '../../kinds/syntax/unit.ts';
import { SYMBOLS_VERSION, type Declarations, type Language } from '../../languages/index.ts';
import { DiskCache } from './disk-cache.ts';
import { unpackDeclarations, type ParseResult, type SkipReason } from './packed-symbols.ts';
import { ParserPool, type PoolOptions } from './parser-pool.ts';
import { findSkipReason } from './skip-reason.ts';
import { wordsOf, type Words } from './words.ts';

export interface Blob {
  repo: Repo;
  contentId: string;
}

export interface UnpackedSymbols {
  declarations: Declarations;
  uses: Buffer;
}

const HEADER_BYTES = 8;
const SKIPPED = -1;
const MEGABYTE = 1024 * 1024;

function encode(outcome: ParseResult): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeInt32LE('reason' in outcome ? SKIPPED : outcome.symbolCount);
  if ('reason' in outcome) return Buffer.concat([header, Buffer.from(JSON.stringify(outcome))]);
  header.writeInt32LE(outcome.declarations.length, 4);
  return Buffer.concat([header, outcome.declarations, outcome.uses]);
}

function decode(stored: Buffer): ParseResult {
  const symbolCount = stored.readInt32LE();
  if (symbolCount === SKIPPED) return JSON.parse(stored.toString('utf8', HEADER_BYTES)) as SkipReason;
  const split = HEADER_BYTES + stored.readInt32LE(4);
  return { symbolCount, declarations: stored.subarray(HEADER_BYTES, split), uses: stored.subarray(split) };
}

function keyOf({ contentId }: Blob, { id, version }: Language): string {
  return `${id} ${SYMBOLS_VERSION}.${version} ${contentId}`;
}

/** What is known about each blob. Keyed by content, so nothing is parsed twice and nothing goes stale. */
export class SymbolStore {
  readonly #pool: ParserPool;
  readonly disk: DiskCache;
  /** Parses under way, and those that failed for a reason that is not worth storing. */
  readonly #attempts = new Map<string, Promise<ParseResult>>();
  readonly #unpacked = new LRUCache<string, UnpackedSymbols>({ maxSize: 48 * MEGABYTE });
  readonly #words = new LRUCache<string, Words>({
    maxSize: 32 * MEGABYTE,
    sizeCalculation: (words) => words.byteLength + 200,
  });
  /** How many files this process has handed to a parser. */
  parsed = 0;
  /** How often a caller was given a failure that may not happen again. */
  transientFailures = 0;

  constructor(home: string, poolOptions?: PoolOptions) {
    this.#pool = new ParserPool(poolOptions);
    this.disk = new DiskCache(home);
  }

  /** How many files to ask for at once so that every parser stays busy. */
  get concurrency(): number {
    return 8 * this.#pool.size;
  }

  async packed(blob: Blob, language: Language): Promise<ParseResult> {
    const key = keyOf(blob, language);
    const stored = this.disk.get(key);
    if (stored) return decode(stored);
    const attempt = this.#attempts.get(key) ?? this.#extract(key, blob, language);
    this.#attempts.set(key, attempt);
    const outcome = await attempt;
    if ('reason' in outcome && outcome.transient) this.transientFailures += 1;
    return outcome;
  }

  async symbols(blob: Blob, language: Language): Promise<UnpackedSymbols | SkipReason> {
    const key = keyOf(blob, language);
    const known = this.#unpacked.get(key);
    if (known) return known;
    const outcome = await this.packed(blob, language);
    if ('reason' in outcome) return outcome;
    const symbols = {
      declarations: unpackDeclarations(outcome),
      // A copy, so that the rest of the stored entry can be freed.
      uses: Buffer.from(new Uint8Array(outcome.uses).buffer),
    };
    this.#unpacked.set(key, symbols, { size: 3 * outcome.declarations.length + outcome.uses.length });
    return symbols;
  }

  /** Null where nothing can be proved about the file, or the parser failed. */
  async units({ repo, contentId }: Blob, { id }: Language): Promise<FileUnits | null> {
    const key = `units ${id} ${UNITS_VERSION} ${contentId}`;
    const stored = this.disk.get(key);
    if (stored) return JSON.parse(stored.toString()) as FileUnits | null;
    const outcome = await this.#pool.parseUnits(id, await repo.blobs.read(contentId));
    if ('reason' in outcome) {
      this.transientFailures += 1;
      return null;
    }
    this.disk.set(key, Buffer.from(JSON.stringify(outcome.units)));
    return outcome.units;
  }

  async words({ repo, contentId }: Blob): Promise<Words> {
    let words = this.#words.get(contentId);
    if (words) return words;
    const key = `words 1 ${contentId}`;
    const stored = this.disk.get(key);
    words = stored
      ? new Int32Array(new Uint8Array(stored).buffer)
      : wordsOf(await repo.blobs.read(contentId));
    if (!stored) this.disk.set(key, Buffer.from(words.buffer));
    this.#words.set(contentId, words);
    return words;
  }

  /** For text that is in no repository. Nothing is stored. */
  async parse(content: Buffer, language: Language): Promise<ParseResult> {
    const skipReason = findSkipReason(content, language.maxBytes);
    if (skipReason) return skipReason;
    this.parsed += 1;
    return this.#pool.parse(language.id, content);
  }

  close(): void {
    this.#pool.close();
    this.disk.close();
  }

  async #extract(key: string, { repo, contentId }: Blob, language: Language): Promise<ParseResult> {
    let isTransient = false;
    try {
      const outcome = await this.parse(await repo.blobs.read(contentId), language);
      isTransient = 'reason' in outcome && outcome.transient === true;
      if (!isTransient) this.disk.set(key, encode(outcome));
      return outcome;
    } finally {
      if (!isTransient) this.#attempts.delete(key);
    }
  }
}
