import { hasAll, type Words } from './words.ts';

const BUCKETS = 1 << 16;
const bucketOf = (hash: number): number => hash >>> 16;

export interface WordedFile {
  path: string;
  words: Words;
}

/** Says which files hold some words without looking at every file. Building it costs as much as sixty plain searches. */
export class WordIndex {
  readonly #files: readonly WordedFile[];
  /** Where each bucket starts in `#holders`, which lists the files with a word in it, in order. */
  readonly #starts: Int32Array;
  readonly #holders: Int32Array;

  private constructor(files: readonly WordedFile[], starts: Int32Array, holders: Int32Array) {
    this.#files = files;
    this.#starts = starts;
    this.#holders = holders;
  }

  static async build(files: readonly WordedFile[], pause: () => Promise<void>): Promise<WordIndex> {
    const starts = new Int32Array(BUCKETS + 1);
    for (const { words } of files) {
      for (const hash of words) (starts[bucketOf(hash)] as number) += 1;
      await pause();
    }
    // Each bucket is filled from its end, which leaves its start behind.
    for (let bucket = 1; bucket <= BUCKETS; bucket++)
      (starts[bucket] as number) += starts[bucket - 1] as number;
    const holders = new Int32Array(starts[BUCKETS] as number);
    for (const [index, { words }] of [...files.entries()].reverse()) {
      for (const hash of words) holders[((starts[bucketOf(hash)] as number) -= 1)] = index;
      await pause();
    }
    return new WordIndex(files, starts, holders);
  }

  /** In the order that the files were given. `wanted` must not be empty. */
  holding(wanted: Words): string[] {
    const fewest = Array.from(wanted, bucketOf)
      .map((bucket) => this.#holders.subarray(this.#starts[bucket], this.#starts[bucket + 1]))
      .reduce((a, b) => (b.length < a.length ? b : a));
    return [...new Set(fewest)].flatMap((index) => {
      const { path, words } = this.#files[index] as WordedFile;
      return hasAll(words, wanted) ? [path] : [];
    });
  }
}
