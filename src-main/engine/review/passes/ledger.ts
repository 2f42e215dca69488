import type { LedgerEntry } from '#contract/review-details.ts';
import type { ShownLines } from '../../models/tools/index.ts';
import { linesOf, type Group } from '../prepare/manifest.ts';
import type { Material } from '../prepare/material.ts';
import type { ReadFile } from '../prepare/read-file.ts';

/** The indexes of a file's hunks whose every changed line, on both sides, a reader was given. */
export function hunksSeen(
  file: ReadFile,
  inPrompt: Group['shown'],
  byTools: readonly ShownLines[],
): number[] {
  const runs = byTools.filter(({ path }) => path === file.path).sort((a, b) => a.first - b.first);
  const covers = (side: ShownLines['side'], start: number, length: number): boolean => {
    let next = start;
    for (const run of runs) if (run.side === side && run.first <= next) next = Math.max(next, run.last + 1);
    return next >= start + length;
  };
  return file.hunks.flatMap((hunk, index) => {
    const isRead = file.diff.hunks[index]?.edits.every(
      (edit) => covers('base', edit.baseStart, edit.baseCount) && covers('tip', edit.tipStart, edit.tipCount),
    );
    return inPrompt.has(hunk) || isRead ? [index] : [];
  });
}

/** Who was shown which hunk. */
export class Ledger {
  readonly #material: Material;
  readonly #inScope: Set<string>;
  readonly #readers = new Map<string, Set<string>>();
  readonly #failures = new Map<string, string>();

  /** Files that are readable but not `inScope` are those that no chosen rule matches. */
  constructor(material: Material, inScope: readonly ReadFile[]) {
    this.#material = material;
    this.#inScope = new Set(inScope.map(({ path }) => path));
  }

  record(reader: string, path: string, hunks: readonly number[]): void {
    for (const index of hunks) {
      const key = `${index} ${path}`;
      this.#readers.set(key, (this.#readers.get(key) ?? new Set<string>()).add(reader));
    }
  }

  /** Why those of the file's hunks that stay unread do so. */
  explain(path: string, reason: string): void {
    this.#failures.set(path, reason);
  }

  entries(): LedgerEntry[] {
    const { statics, skipped } = this.#material;
    const skips = new Map([...statics.excluded, ...skipped].map((file) => [file.path, file]));
    return statics.change.files.flatMap((file) =>
      file.hunks.map((hunk, index): LedgerEntry => {
        const { path } = file;
        const shownTo = [...(this.#readers.get(`${index} ${path}`) ?? [])].sort();
        const entry = { path, ...linesOf(file, hunk), shownTo };
        const skip = skips.get(path);
        if (skip)
          return { ...entry, status: skip.kind === 'failed' ? 'unread' : 'skipped', reason: skip.reason };
        if (!this.#inScope.has(path))
          return { ...entry, status: 'skipped', reason: 'no chosen rule matches it' };
        if (shownTo.length > 0) return { ...entry, status: 'shown', reason: null };
        return { ...entry, status: 'unread', reason: this.#failures.get(path) ?? 'No reviewer read it.' };
      }),
    );
  }
}
