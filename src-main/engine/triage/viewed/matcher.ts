import type { LineSpan, Side } from '#contract/change.ts';
import { remember } from '#contract/remember.ts';
import { findEdits, gapAfter, type DiffedFile, type Snapshot } from '../../change/index.ts';
import { findRenames } from '../../git/index.ts';
import type { MarkRow } from './mark-store.ts';
import {
  headerOf,
  markableHunks,
  nameOf,
  hashEdits,
  readExactly,
  type EditHash,
  type FileName,
  type Mark,
} from './marks.ts';

export interface Diff extends Record<Side, Snapshot> {
  files: DiffedFile[];
}

/** What the marks say of one file. */
export interface Match {
  hunks: boolean[];
  header: boolean;
  finished: boolean;
  /** The rows that say so. */
  rows: MarkRow[];
}

export const isViewed = ({ hunks, header }: Match): boolean => header && hunks.every(Boolean);

/**
 * Finds stored marks in one diff. An edit is viewed if a mark has the same lines at the same place in the base.
 * Where the base has changed, the place is carried over through the difference between the two bases.
 */
export class Matcher {
  readonly #diff: Diff;
  readonly #byPath: Map<string, DiffedFile>;
  readonly #names: Set<string>;
  readonly #hashes = new Map<DiffedFile, Promise<EditHash[][]>>();
  readonly #baseEdits = new Map<string, Promise<LineSpan[] | null>>();
  readonly #renames = new Map<string, Promise<Map<string, string>>>();

  constructor(diff: Diff) {
    this.#diff = diff;
    this.#byPath = new Map(diff.files.map((file) => [file.path, file]));
    this.#names = new Set(diff.files.map((file) => JSON.stringify(nameOf(file))));
  }

  file(path: string): DiffedFile | undefined {
    return this.#byPath.get(path);
  }

  /** Sorts the rows by file once, and returns what matches a file against its own. */
  async against(rows: readonly MarkRow[]): Promise<(file: DiffedFile) => Promise<Match>> {
    const byName = new Map<string, MarkRow[]>();
    for (const row of rows) {
      const name = this.#names.has(row.file) ? row.file : await this.#presentName(row);
      remember(byName, name, () => []).push(row);
    }
    return (file) => this.#match(file, byName.get(JSON.stringify(nameOf(file))) ?? []);
  }

  /** The rows that would make `match` true of the file. */
  async rowsFor(file: DiffedFile, { hunks, header, finished }: Omit<Match, 'rows'>): Promise<MarkRow[]> {
    const base = file.base?.contentId ?? null;
    const marks: (Mark | false | null)[] = [
      ...(await this.#hashesOf(file)).map((edits, at): Mark | null =>
        hunks[at] ? { kind: 'hunk', base, edits } : null,
      ),
      header && headerOf(file),
      finished && { kind: 'finished' },
    ];
    const name = nameOf(file);
    const { tree } = this.#diff[name[0]];
    return marks
      .filter(Boolean)
      .map((mark) => ({ file: JSON.stringify(name), mark: JSON.stringify(mark), tree }));
  }

  /** The trunk may have renamed the file since, or the author one that the branch adds. */
  async #presentName({ file, tree }: MarkRow): Promise<string> {
    const [side, path] = JSON.parse(file) as FileName;
    const snapshot = this.#diff[side];
    if (snapshot.tree === tree || (await snapshot.list()).has(path)) return file;
    const renames = await remember(this.#renames, `${side} ${tree}`, () =>
      findRenames(snapshot.repo.git, tree, snapshot.tree),
    );
    return JSON.stringify([side, renames.get(path) ?? path]);
  }

  #hashesOf(file: DiffedFile): Promise<EditHash[][]> {
    return remember(this.#hashes, file, () => hashEdits(this.#diff.tip.repo, file));
  }

  async #match(file: DiffedFile, rows: readonly MarkRow[]): Promise<Match> {
    const header = headerOf(file);
    const match: Match = {
      hunks: markableHunks(file).map(() => false),
      header: !header,
      finished: false,
      rows: [],
    };
    if (rows.length === 0) return match;

    const hashes = await this.#hashesOf(file);
    const byHash = Map.groupBy(hashes.flat(), ([, hash]) => hash);
    const viewed = new Set<EditHash>();
    for (const row of rows) {
      const mark = JSON.parse(row.mark) as Mark;
      if (mark.kind === 'hunk') {
        const edits = await this.#locate(file, mark, byHash);
        if (!edits) continue;
        for (const edit of edits) viewed.add(edit);
      } else if (mark.kind === 'finished') match.finished = true;
      else if (mark.hash === header?.hash) match.header = true;
      else continue;
      match.rows.push(row);
    }
    return { ...match, hunks: hashes.map((edits) => edits.every((edit) => viewed.has(edit))) };
  }

  /** Null unless every edit is found, each in just one place: half of a hunk is not what was read. */
  async #locate(
    file: DiffedFile,
    { base, edits }: Extract<Mark, { kind: 'hunk' }>,
    byHash: ReadonlyMap<string, EditHash[]>,
  ): Promise<EditHash[] | null> {
    if (!edits.every(([, hash]) => byHash.has(hash))) return null;
    const baseEdits = await this.#editsBetweenBases(base, file.base?.contentId ?? null);
    if (!baseEdits) return null;
    const found = new Set<EditHash>();
    for (const [line, hash] of edits) {
      const { first, last } = gapAfter(baseEdits, line);
      const [edit, second] = byHash.get(hash)?.filter(([start]) => start >= first && start <= last) ?? [];
      if (!edit || second || found.has(edit)) return null;
      found.add(edit);
    }
    return [...found];
  }

  async #editsBetweenBases(older: string | null, newer: string | null): Promise<LineSpan[] | null> {
    if (older === newer) return [];
    if (!older || !newer) return null;
    return remember(this.#baseEdits, `${older} ${newer}`, async () => {
      const { repo } = this.#diff.base;
      // Git may have dropped the older blob.
      const before = await readExactly(repo, older).catch(() => null);
      return before === null ? null : findEdits(repo.git, before, await readExactly(repo, newer));
    });
  }
}
