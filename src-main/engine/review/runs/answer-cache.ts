import { createHash } from 'node:crypto';
import { AnswerStore, runToolCall, type Tool } from '../../models/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { versionOf, type Material } from '../prepare/material.ts';
import type { ReadFile } from '../prepare/read-file.ts';

/** A tool call that an answer rests on, and a digest of what it gave. */
export interface Lookup {
  name: string;
  input: unknown;
  digest: string;
}

interface Entry<Value> {
  version: 1;
  trees: string;
  lookups: Lookup[];
  files: string[];
  value: Value;
}

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url');

/** A search gives the same answer when its hits have only moved. */
export const digestOfResult = (name: string, text: string): string =>
  digestOf(name.startsWith('read_') ? text : text.replace(/^(.*?):\d+/gm, '$1:'));

/**
 * Answers that have been paid for. One is reused while its key is the same and the tool calls that it rests on,
 * made again, give what they gave then.
 */
export class AnswerCache {
  readonly #store: AnswerStore;
  readonly #tools: readonly Tool[];
  readonly #trees: string;
  readonly #versions: Set<string>;
  readonly #isFresh: boolean;
  readonly #digests = new Map<string, Promise<string>>();

  /** With `isFresh` it keeps answers and recalls none. */
  constructor(db: Database, { statics, files }: Material, tools: readonly Tool[], isFresh: boolean) {
    this.#store = new AnswerStore(db);
    this.#tools = tools;
    this.#trees = `${statics.change.base.tree} ${statics.change.tip.tree}`;
    this.#versions = new Set(files.map(versionOf));
    this.#isFresh = isFresh;
    this.#store.dropOld();
  }

  async recall<Value>(key: unknown): Promise<Value | null> {
    const entry = this.#store.read<Entry<Value>>(digestOf(key));
    if (this.#isFresh || !entry) return null;
    const { version, trees, lookups, files, value } = entry;
    if (version !== 1 || !files.every((file) => this.#versions.has(file))) return null;
    for (const lookup of trees === this.#trees ? [] : lookups) {
      if ((await this.#repeat(lookup)) !== lookup.digest) return null;
    }
    return value;
  }

  /** The answer also lapses when any of `files` changes. */
  keep(key: unknown, value: unknown, lookups: Lookup[], files: readonly ReadFile[] = []): void {
    const entry: Entry<unknown> = {
      version: 1,
      trees: this.#trees,
      lookups,
      files: files.map(versionOf),
      value,
    };
    this.#store.keep(digestOf(key), entry);
  }

  #repeat({ name, input }: Lookup): Promise<string> {
    const call = JSON.stringify([name, input]);
    const digest =
      this.#digests.get(call) ??
      runToolCall(this.#tools, { id: '', name, input }, undefined).then(({ text }) =>
        digestOfResult(name, text),
      );
    this.#digests.set(call, digest);
    return digest;
  }
}
