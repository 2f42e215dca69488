import type { Hunk } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import type { FileViewed, HunkViewed, MarkTarget } from '#contract/viewed.ts';
import { takeTurns } from '#contract/turns.ts';
import {
  diffSnapshots,
  type Change,
  type DiffedFile,
  type PullBases,
  type Snapshot,
} from '../../change/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { MarkStore, type MarkRow } from './mark-store.ts';
import { markableHunks } from './marks.ts';
import { isViewed, Matcher, type Match } from './matcher.ts';

function describeHunk({ edits: [edit], ...span }: Hunk, viewed: boolean): HunkViewed {
  const { baseStart, baseCount, tipStart } = edit ?? span;
  return {
    ...span,
    viewed,
    start: baseCount > 0 ? { side: 'base', line: baseStart } : { side: 'tip', line: tipStart },
  };
}

/** The header, with the file's name and mode, is always on screen, so marking any hunk marks it too. */
function withMark(match: Match, { hunks: chosen }: MarkTarget, viewed: boolean): Match {
  const hunks = match.hunks.map((was, index) => (!chosen || chosen.includes(index) ? viewed : was));
  const header = viewed || (chosen !== undefined && match.header);
  return { ...match, hunks, header, finished: viewed && match.finished };
}

/** Which hunks and files of a change are viewed. For a part of a change, `whole` is that change. */
export class Viewed {
  readonly #change: Change;
  readonly #whole: Change | undefined;
  readonly #store: MarkStore;
  readonly #matcher: Matcher;
  #fromWholeBase: Promise<[before: Matcher, after: Matcher]> | undefined;
  readonly #inTurn = takeTurns();

  constructor(db: Database, change: Change, whole?: Change, pullBases?: PullBases) {
    this.#change = change;
    this.#whole = whole;
    this.#store = new MarkStore(db, whole ?? change, pullBases);
    this.#matcher = new Matcher(change);
  }

  list(): Promise<FileViewed[]> {
    return this.#inTurn(async () => {
      const matchOf = await this.#matcher.against(await this.#store.all());
      const files: FileViewed[] = [];
      for (const file of this.#change.files) files.push(this.#describe(file, await matchOf(file)));
      return files;
    });
  }

  /** All of the targets or none. */
  mark(targets: readonly MarkTarget[], viewed: boolean): Promise<FileViewed[]> {
    return this.#inTurn(async () => {
      const rows = await this.#store.all();
      const matchOf = await this.#matcher.against(rows);
      const matches = new Map<DiffedFile, Match>();
      for (const target of targets) {
        const file = this.#fileOf(target);
        matches.set(file, withMark(matches.get(file) ?? (await matchOf(file)), target, viewed));
      }

      const [removed, added]: [MarkRow[], MarkRow[]] = [[], []];
      const rewrite = async (matcher: Matcher, file: DiffedFile, match: Match): Promise<void> => {
        if (!viewed) removed.push(...match.rows);
        added.push(...(await matcher.rowsFor(file, match)));
      };
      for (const [file, match] of matches) {
        if (!this.#whole) match.finished ||= isViewed(match);
        await rewrite(this.#matcher, file, match);
      }
      if (this.#whole) {
        for await (const carried of this.#carry(this.#whole, rows, matches, viewed))
          await rewrite(...carried);
      }
      this.#store.replace(removed, added);
      return [...matches].map(([file, match]) => this.#describe(file, match));
    });
  }

  /**
   * Carries marks made in a part over to the whole change. A file that is viewed from the whole's base up to the
   * part, and then in the part, counts as viewed from that base to the part's tip. Unmarking reverses this.
   */
  async *#carry(
    whole: Change,
    rows: readonly MarkRow[],
    matches: ReadonlyMap<DiffedFile, Match>,
    viewed: boolean,
  ): AsyncGenerator<[Matcher, DiffedFile, Match]> {
    const upTo = async (tip: Snapshot): Promise<Matcher> =>
      new Matcher({ base: whole.base, tip, files: await diffSnapshots(whole.base, tip) });
    this.#fromWholeBase ??= Promise.all([upTo(this.#change.base), upTo(this.#change.tip)]);
    const [before, after] = await this.#fromWholeBase;
    const [matchBefore, matchAfter] = [await before.against(rows), await after.against(rows)];

    for (const [file, inPart] of matches) {
      const [earlier, later] = [before.file(file.oldPath ?? file.path), after.file(file.path)];
      if (!later) continue;
      const match = await matchAfter(later);
      if (!viewed) {
        const unviewed = markableHunks(file).filter((_, index) => !inPart.hunks[index]);
        const isTouched = (hunk: Hunk): boolean =>
          inPart.hunks.length === 0 || unviewed.some((own) => touch(own, hunk));
        const hunks = markableHunks(later).map(
          (hunk, index) => match.hunks[index] === true && !isTouched(hunk),
        );
        yield [after, later, { ...match, hunks, header: match.header && hunks.length > 0, finished: false }];
      } else if (
        isViewed(inPart) &&
        isSameOrigin(file, earlier, later) &&
        (!earlier || isViewed(await matchBefore(earlier)))
      ) {
        const isLast = (await whole.tip.list()).get(later.path)?.contentId === later.tip?.contentId;
        const finished = match.finished || isLast;
        yield [after, later, { ...withMark(match, { path: later.path }, true), finished }];
      }
    }
  }

  #fileOf({ path, hunks }: MarkTarget): DiffedFile {
    const file = this.#matcher.file(path);
    const hint = 'Reload the review, then mark it again.';
    if (!file) throw new AssayError('FILE_NOT_FOUND', `There is no file ${path} in this change.`, { hint });
    if (hunks && (hunks.length === 0 || hunks.some((index) => index >= markableHunks(file).length)))
      throw new AssayError('HUNK_NOT_FOUND', `${path} has no such hunk in this change.`, { hint });
    return file;
  }

  #describe(file: DiffedFile, match: Match): FileViewed {
    return {
      path: file.path,
      viewed: isViewed(match),
      changedSince: !this.#whole && match.finished && !isViewed(match),
      hunks: markableHunks(file).map((hunk, index) => describeHunk(hunk, match.hunks[index] ?? false)),
    };
  }
}

/** Compares lines of the tip, which the two diffs share. */
function touch(one: Hunk, other: Hunk): boolean {
  return one.tipStart <= other.tipStart + other.tipCount && other.tipStart <= one.tipStart + one.tipCount;
}

/** Git pairs renamed files afresh in each diff, so the longer one may start from another file than the two steps. */
function isSameOrigin(step: DiffedFile, earlier: DiffedFile | undefined, later: DiffedFile): boolean {
  return (earlier ?? step).base?.contentId === later.base?.contentId;
}
