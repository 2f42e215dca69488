import { LRUCache } from 'lru-cache';
import type { Repo } from '../../../git/index.ts';
import { FACTS_VERSION, type Declarations, type Language } from '../../languages/index.ts';
import { DiskCache } from './disk-cache.ts';
import { unpackDeclarations, type Outcome, type Refusal } from './packed-facts.ts';
import { ParserPool, type PoolOptions } from './parser-pool.ts';
import { screen } from './screen.ts';
import { wordsOf, type Words } from './words.ts';

export interface Blob {
  repo: Repo;
  contentId: string;
}

export interface UnpackedFacts {
  declarations: Declarations;
  uses: Buffer;
}

const HEADER_BYTES = 8;
const REFUSED = -1;
const MEGABYTE = 1024 * 1024;

function encode(outcome: Outcome): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeInt32LE('reason' in outcome ? REFUSED : outcome.symbolCount);
  if ('reason' in outcome) return Buffer.concat([header, Buffer.from(JSON.stringify(outcome))]);
  header.writeInt32LE(outcome.declarations.length, 4);
  return Buffer.concat([header, outcome.declarations, outcome.uses]);
}

function decode(stored: Buffer): Outcome {
  const symbolCount = stored.readInt32LE();
  if (symbolCount === REFUSED) return JSON.parse(stored.toString('utf8', HEADER_BYTES)) as Refusal;
  const split = HEADER_BYTES + stored.readInt32LE(4);
  return { symbolCount, declarations: stored.subarray(HEADER_BYTES, split), uses: stored.subarray(split) };
}

function keyOf({ contentId }: Blob, { id, version }: Language): string {
  return `${id} ${FACTS_VERSION}.${version} ${contentId}`;
}

/** What is known about each blob. Keyed by content, so nothing is parsed twice and nothing goes stale. */
export class FactsStore {
  readonly #pool: ParserPool;
  readonly #disk: DiskCache;
  /** Parses under way, and those that failed for a reason that is not worth storing. */
  readonly #attempts = new Map<string, Promise<Outcome>>();
  readonly #unpacked = new LRUCache<string, UnpackedFacts>({ maxSize: 48 * MEGABYTE });
  readonly #words = new LRUCache<string, Words>({
    maxSize: 32 * MEGABYTE,
    sizeCalculation: (words) => words.byteLength + 200,
  });
  /** How many files this process has handed to a parser. */
  parsed = 0;

  constructor(home: string, poolOptions?: PoolOptions) {
    this.#pool = new ParserPool(poolOptions);
    this.#disk = new DiskCache(home);
  }

  /** How many files to ask for at once so that every parser stays busy. */
  get concurrency(): number {
    return 8 * this.#pool.size;
  }

  async packed(blob: Blob, language: Language): Promise<Outcome> {
    const key = keyOf(blob, language);
    const stored = this.#disk.get(key);
    if (stored) return decode(stored);
    const attempt = this.#attempts.get(key) ?? this.#extract(key, blob, language);
    this.#attempts.set(key, attempt);
    return attempt;
  }

  async facts(blob: Blob, language: Language): Promise<UnpackedFacts | Refusal> {
    const key = keyOf(blob, language);
    const known = this.#unpacked.get(key);
    if (known) return known;
    const outcome = await this.packed(blob, language);
    if ('reason' in outcome) return outcome;
    const facts = {
      declarations: unpackDeclarations(outcome),
      uses: outcome.uses,
    };
    this.#unpacked.set(key, facts, { size: 3 * outcome.declarations.length + outcome.uses.length });
    return facts;
  }

  async words({ repo, contentId }: Blob): Promise<Words> {
    let words = this.#words.get(contentId);
    if (words) return words;
    const key = `words 1 ${contentId}`;
    const stored = this.#disk.get(key);
    words = stored
      ? new Int32Array(new Uint8Array(stored).buffer)
      : wordsOf(await repo.blobs.read(contentId));
    if (!stored) this.#disk.set(key, Buffer.from(words.buffer));
    this.#words.set(contentId, words);
    return words;
  }

  /** For text that is in no repository. Nothing is stored. */
  async parse(content: Buffer, language: Language): Promise<Outcome> {
    const refusal = screen(content);
    if (refusal) return refusal;
    this.parsed += 1;
    return this.#pool.parse(language.id, content);
  }

  close(): void {
    this.#pool.close();
    this.#disk.close();
  }

  async #extract(key: string, { repo, contentId }: Blob, language: Language): Promise<Outcome> {
    let isTransient = false;
    try {
      const outcome = await this.parse(await repo.blobs.read(contentId), language);
      isTransient = 'reason' in outcome && outcome.transient === true;
      if (!isTransient) this.#disk.set(key, encode(outcome));
      return outcome;
    } finally {
      if (!isTransient) this.#attempts.delete(key);
    }
  }
}
