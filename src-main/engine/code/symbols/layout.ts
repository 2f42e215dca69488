import type { Snapshot } from '../../change/index.ts';
import type { TreeEntry } from '../../git/index.ts';
import { folderOf, languageOf, languageOfScript, nameOf, type Language } from '../languages/index.ts';

const SCRIPT_FOLDER = /(^|\/)(s?bin|exe|libexec|scripts?|tools)\/[^/]+$/;

function mayBeScript({ path, kind, mode }: TreeEntry): boolean {
  return (
    kind === 'file' &&
    !nameOf(path).includes('.') &&
    (mode === '100755' || SCRIPT_FOLDER.test(path) || !path.includes('/'))
  );
}

/** A snapshot's paths, arranged for the questions that module resolution asks. */
export class Layout {
  readonly entries: ReadonlyMap<string, TreeEntry>;
  /** Every file in a language that Assay parses. */
  readonly sources: string[] = [];
  readonly byFamily = new Map<string, string[]>();
  readonly byFolder = new Map<string, string[]>([['', []]]);
  readonly byName: Map<string, string[]>;
  readonly #scripts: ReadonlyMap<string, Language | undefined>;

  private constructor(
    entries: ReadonlyMap<string, TreeEntry>,
    scripts: ReadonlyMap<string, Language | undefined>,
  ) {
    this.entries = entries;
    this.#scripts = scripts;
    this.byName = Map.groupBy(entries.keys(), nameOf);
    for (const { path, kind } of entries.values()) {
      this.#folder(folderOf(path)).push(path);
      const family = kind === 'file' ? this.languageOf(path)?.family : undefined;
      if (family === undefined) continue;
      this.sources.push(path);
      if (!this.byFamily.get(family)?.push(path)) this.byFamily.set(family, [path]);
    }
  }

  static async read(snapshot: Snapshot): Promise<Layout> {
    const entries = await snapshot.list();
    const scripts = new Map<string, Language | undefined>();
    for (const { path } of entries.values().filter(mayBeScript))
      scripts.set(path, languageOfScript((await snapshot.read(path))?.toString('latin1', 0, 200) ?? ''));
    return new Layout(entries, scripts);
  }

  /** By its extension, or else by its `#!` line. */
  languageOf(path: string): Language | undefined {
    return languageOf(path) ?? this.#scripts.get(path);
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
