import type { TreeEntry } from '../../git/index.ts';
import { folderOf, languageOf, nameOf } from '../languages/index.ts';

/** A snapshot's paths, arranged for the questions that module resolution asks. */
export class Layout {
  readonly entries: ReadonlyMap<string, TreeEntry>;
  /** Every file in a language that Assay parses. */
  readonly sources: string[] = [];
  readonly byFamily = new Map<string, string[]>();
  readonly byFolder = new Map<string, string[]>([['', []]]);
  readonly byName: Map<string, string[]>;

  constructor(entries: ReadonlyMap<string, TreeEntry>) {
    this.entries = entries;
    this.byName = Map.groupBy(entries.keys(), nameOf);
    for (const { path, kind } of entries.values()) {
      this.#folder(folderOf(path)).push(path);
      const family = kind === 'file' ? languageOf(path)?.family : undefined;
      if (family === undefined) continue;
      this.sources.push(path);
      if (!this.byFamily.get(family)?.push(path)) this.byFamily.set(family, [path]);
    }
  }

  #folder(folder: string): string[] {
    const known = this.byFolder.get(folder);
    if (known) return known;
    const files: string[] = [];
    this.byFolder.set(folder, files);
    this.#folder(folderOf(folder));
    return files;
  }
}
