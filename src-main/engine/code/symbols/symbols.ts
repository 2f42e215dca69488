import { hash } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { Change, Snapshot } from '../../change/index.ts';
import { installedBuild } from '../../platform/install/index.ts';
import { languageOf } from '../languages/index.ts';
import { ChangeSymbols, type OpenSnapshot } from './change-symbols.ts';
import { Codebase } from './codebase.ts';
import { Layout } from './layout.ts';
import { SymbolStore } from './parsing/symbol-store.ts';
import { unpackDeclarations } from './parsing/packed-symbols.ts';
import type { DiskCache } from './parsing/disk-cache.ts';
import type { PoolOptions } from './parsing/parser-pool.ts';
import { Resolver } from './resolving/resolver.ts';
import { SnapshotSymbols, type Catalogue } from './snapshot-symbols.ts';

/** The structural engine: one for each process. Ask `at` or `of` again for each piece of work, since both are cheap. */
export class Symbols {
  readonly #store: SymbolStore;
  readonly #trees = new LRUCache<string, { layout: Layout; catalogue: Catalogue }>({ max: 4 });

  /** `home` is the folder for `cache.db`. */
  constructor(home: string, poolOptions?: PoolOptions) {
    this.#store = new SymbolStore(home, poolOptions);
  }

  /** `cache.db`, for other results that are worked out from content. */
  get cache(): DiskCache {
    return this.#store.disk;
  }

  /** How many files this process has had to parse. */
  get parsed(): number {
    return this.#store.parsed;
  }

  /**
   * Keeps in `cache.db` a result that depends on nothing but `inputs`, which must be JSON, and Assay's own code.
   * One that a crashed or slow parser may have cut short is not kept.
   */
  async keep<Result>(inputs: unknown[], work: () => Promise<Result>): Promise<Result> {
    const store = this.#store;
    const key = `result ${hash('sha256', JSON.stringify([installedBuild(), process.version, inputs]))}`;
    const stored = store.disk.get(key);
    if (stored) return deserialize(stored) as Result;
    const failures = store.transientFailures;
    const result = await work();
    if (store.transientFailures === failures) store.disk.set(key, serialize(result));
    return result;
  }

  async at(snapshot: Snapshot, signal?: AbortSignal): Promise<SnapshotSymbols> {
    const { resolver, catalogue } = await this.#open(snapshot, signal);
    return new SnapshotSymbols(resolver, catalogue);
  }

  async of(change: Change, signal?: AbortSignal): Promise<ChangeSymbols> {
    const [base, tip] = await Promise.all([this.#open(change.base, signal), this.#open(change.tip, signal)]);
    return new ChangeSymbols(change, base, tip);
  }

  /** Whether `text` parses as the file at `path`. Null where no grammar can be trusted to say. */
  async parses(path: string, text: string): Promise<boolean | null> {
    const language = languageOf(path);
    if (!language || language.unreliableGrammar) return null;
    const outcome = await this.#store.parse(Buffer.from(text), language);
    if ('reason' in outcome) return null;
    return unpackDeclarations(outcome).errors.length === 0;
  }

  close(): void {
    this.#store.close();
  }

  async #open(snapshot: Snapshot, signal: AbortSignal | undefined): Promise<OpenSnapshot> {
    const tree = this.#trees.get(snapshot.tree) ?? {
      layout: await Layout.read(snapshot),
      catalogue: {},
    };
    this.#trees.set(snapshot.tree, tree);
    return {
      resolver: new Resolver(new Codebase(snapshot, tree.layout, this.#store, signal)),
      catalogue: tree.catalogue,
    };
  }
}
