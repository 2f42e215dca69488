import { isDeepStrictEqual } from 'node:util';
import type { Side } from '#contract/change.ts';
import type { ChangedCode } from '#contract/comment.ts';
import { AssayError } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { remember } from '#contract/remember.ts';
import { count } from '#contract/wording.ts';
import { hashLines, LineMap, Snapshot, type Change, type LineHashes, type Lines } from '../change/index.ts';
import { splitLines } from '../git/index.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import type { Database } from '../platform/store/index.ts';
import { decodeText } from '../platform/text/index.ts';

/** `path` is the file's name at the tip, on either side. */
export type Place = Pick<Finding, 'path' | 'side' | 'line' | 'endLine'>;

/** A place in one version of a file. */
export interface Pin extends Place {
  /** The file's name at the base, where that was another. */
  oldPath?: string;
  contentId: string;
  /** The tree of the files on disk, where the place is in uncommitted work. It then follows that to another branch. */
  uncommittedIn?: string;
}

/** The threshold at which git calls two files a rename. */
const SAME_FILE_SIMILARITY = 0.5;
/** Fewer lines than this often match by chance, so they are not looked for in other files. */
const SHORTEST_MOVED_CODE = 3;
/** How many more lines than it had are shown of what replaced some code. */
const MOST_EXTRA_LINES = 40;

const slice = <Item>(all: readonly Item[], { line, endLine }: Lines): Item[] => all.slice(line - 1, endLine);

/**
 * Pins places in a change, and finds in it those that were pinned in an earlier one. The line hashes of each pinned
 * version are stored, since git drops the blobs of rewritten commits and never had those of a working tree.
 */
export class Pins {
  readonly #db: Database;
  readonly #change: Change;
  readonly #hashes = new Map<string, Promise<LineHashes>>();
  readonly #masked = new Map<string, Promise<string[]>>();
  readonly #maps = new Map<string, LineMap>();
  #head: Promise<Snapshot> | undefined;

  constructor(db: Database, change: Change) {
    this.#db = db;
    this.#change = change;
  }

  /** `code` is the place's lines, masked. */
  async pin({ path, side, line, endLine }: Place): Promise<{ pin: Pin; code: string | undefined }> {
    const contentId = await this.#contentId(path, side);
    if (contentId === undefined) {
      throw new AssayError('FILE_NOT_FOUND', `There is no file ${path} at the ${side} of this change.`, {
        hint: 'Choose a file that this side has.',
      });
    }
    const lines = splitLines((await this.#text(path, side)) ?? '');
    const last = line === null ? null : (endLine ?? line);
    if (line !== null && last !== null && !(line >= 1 && line <= last && last <= lines.length)) {
      const message = `${path} has ${count(lines.length, 'line')} at the ${side}, so ${line} to ${last} are not lines of it.`;
      throw new AssayError('LINES_OUT_OF_RANGE', message, { hint: 'Choose lines that the file has.' });
    }
    this.#db
      .prepare('INSERT OR IGNORE INTO line_prints (content_id, prints) VALUES (?, ?)')
      .run(contentId, JSON.stringify(hashLines(lines)));
    const oldPath = this.#change.files.find((file) => file.path === path)?.oldPath;
    const quoted = line === null ? [] : (await this.maskedLines(path, side)).slice(line - 1, last ?? line);
    const pin: Pin = { path, side, line, endLine: last, oldPath, contentId };
    if (await this.#isUncommitted(pin)) pin.uncommittedIn = this.#change.tip.tree;
    return { pin, code: line === null ? undefined : quoted.join('\n') };
  }

  /** In a file that both commits and uncommitted work change, only lines that no commit has. */
  async #isUncommitted(pin: Pin): Promise<boolean> {
    const { repo, range, commits } = this.#change;
    if (!range.uncommitted || commits.length === 0) return range.uncommitted;
    const { path, side, line, endLine } = pin;
    const head = await (this.#head ??= Snapshot.ofCommit(repo, range.head));
    const committed = (await head.list()).get(path)?.contentId;
    if (committed === (await this.#contentId(path, 'tip'))) return false;
    if (committed === undefined || committed === (await this.#contentId(path, 'base')))
      return side === 'tip' || committed !== undefined;
    if (side === 'base' || line === null) return false;
    const before = hashLines(splitLines((await head.readText(path)) ?? ''));
    const now = await this.#currentHashes(path, 'tip');
    const found = new LineMap(now, before).follow({ line, endLine: endLine ?? line });
    return !found || !isDeepStrictEqual(slice(before, found), slice(now, { line, endLine: endLine ?? line }));
  }

  /** `place` is null where the code is gone. `path` is where its file is now, or was last. */
  async follow(pin: Pin): Promise<{ path: string; place: Place | null }> {
    const { side, line, endLine } = pin;
    const path = await this.#fileOf(pin);
    if (line === null) return { path: path ?? pin.path, place: path ? { path, side, line, endLine } : null };
    const lines = { line, endLine: endLine ?? line };
    const isSame = path !== null && (await this.#contentId(path, side)) === pin.contentId;
    const found = path !== null && (isSame ? lines : (await this.#mapTo(pin, path)).follow(lines));
    const place = found ? { path, side, ...found } : await this.#findInOtherFiles(pin, lines, path);
    return { path: place?.path ?? path ?? pin.path, place };
  }

  /** What stands in the place of the pinned code, given where `follow` led. Null unless the author has changed it. */
  async findChange(
    pin: Pin,
    { path, place }: { path: string; place: Place | null },
  ): Promise<ChangedCode | null> {
    const contentId = await this.#contentId(path, 'tip');
    if (pin.side === 'base' || contentId === undefined || contentId === pin.contentId) return null;
    if (pin.line === null) return { line: null, endLine: null, code: null };
    const pinned = { line: pin.line, endLine: pin.endLine ?? pin.line };
    const found = place?.line ? { line: place.line, endLine: place.endLine ?? place.line } : null;
    const [before, after] = [await this.#comparableHashes(pin, path), await this.#currentHashes(path, 'tip')];
    if (found && isDeepStrictEqual(slice(before, pinned), slice(after, found))) return null;

    const between = (await this.#mapTo(pin, path)).findReplacement(pinned);
    const hasMoved = found && (found.line < between.line || found.endLine > between.endLine);
    const { line, endLine: end } = hasMoved ? found : between;
    const endLine = Math.min(end, line + pinned.endLine - pinned.line + MOST_EXTRA_LINES);
    if (line <= endLine)
      return {
        line,
        endLine,
        code: slice(await this.maskedLines(path, 'tip'), { line, endLine }).join('\n'),
      };
    const beside = after.length === 0 ? null : Math.max(endLine, 1);
    return { line: beside, endLine: beside, code: '' };
  }

  /** The file is masked whole, since a line from the middle of a private key looks harmless by itself. */
  maskedLines(path: string, side: Side): Promise<string[]> {
    return remember(this.#masked, `${side}:${path}`, async () =>
      splitLines((await maskSecrets((await this.#text(path, side)) ?? '')).replaceAll('\r', '')),
    );
  }

  #nameOn(path: string, side: Side): string {
    return (side === 'base' && this.#change.files.find((file) => file.path === path)?.oldPath) || path;
  }

  async #contentId(path: string, side: Side): Promise<string | undefined> {
    return (await this.#change[side].list()).get(this.#nameOn(path, side))?.contentId;
  }

  #text(path: string, side: Side): Promise<string | null> {
    return this.#change[side].readText(this.#nameOn(path, side));
  }

  #currentHashes(path: string, side: Side): Promise<LineHashes> {
    return remember(this.#hashes, `${side}:${path}`, async () =>
      hashLines(splitLines((await this.#text(path, side)) ?? '')),
    );
  }

  #pinnedHashes({ contentId }: Pin): LineHashes {
    const stored = this.#db
      .prepare('SELECT prints FROM line_prints WHERE content_id = ?')
      .pluck()
      .get(contentId);
    return JSON.parse((stored as string | undefined) ?? '[]') as LineHashes;
  }

  /** Earlier versions decoded a file that is not UTF-8 differently, so its stored hashes no longer compare. */
  async #comparableHashes(pin: Pin, path: string): Promise<LineHashes> {
    const isGarbled = (await this.#text(path, pin.side))?.includes('\ufffd');
    const pinned = isGarbled && (await this.#change.tip.repo.blobs.read(pin.contentId).catch(() => null));
    return pinned ? hashLines(splitLines(decodeText(pinned))) : this.#pinnedHashes(pin);
  }

  async #mapTo(pin: Pin, path: string): Promise<LineMap> {
    const key = `${pin.contentId}:${pin.side}:${path}`;
    const map =
      this.#maps.get(key) ??
      new LineMap(await this.#comparableHashes(pin, path), await this.#currentHashes(path, pin.side));
    this.#maps.set(key, map);
    return map;
  }

  #textFiles(side: Side): string[] {
    return this.#change.files.filter((file) => file.kind === 'text' && file[side]).map(({ path }) => path);
  }

  /** Git sees a rename only between the base and the tip, so one of a file that the branch added is found by content. */
  async #fileOf(pin: Pin): Promise<string | null> {
    const { side } = pin;
    const names = [pin.path, pin.oldPath].filter((name) => name !== undefined);
    const renamed = this.#change.files.find(
      ({ oldPath }) => oldPath !== undefined && names.includes(oldPath),
    );
    const candidates = side === 'base' ? [renamed?.path, ...names] : [pin.path, renamed?.path, pin.oldPath];
    for (const path of candidates) if (path && (await this.#contentId(path, side))) return path;

    let best: { path: string | null; similarity: number } = { path: null, similarity: SAME_FILE_SIMILARITY };
    for (const path of this.#textFiles(side)) {
      const { similarity } = await this.#mapTo(pin, path);
      if (similarity > best.similarity) best = { path, similarity };
    }
    return best.path;
  }

  /** Finds code that moved unchanged to exactly one other place in the change. Short code needs its neighbours too. */
  async #findInOtherFiles(pin: Pin, { line, endLine }: Lines, from: string | null): Promise<Place | null> {
    const { side } = pin;
    const margin = endLine - line + 1 < SHORTEST_MOVED_CODE ? 1 : 0;
    const start = Math.max(line - 1 - margin, 0);
    const block = this.#pinnedHashes(pin).slice(start, endLine + margin);
    if (new Set(block.filter(Boolean)).size < SHORTEST_MOVED_CODE) return null;
    const places: Place[] = [];
    for (const path of this.#textFiles(side)) {
      if (path === from) continue;
      const hashes = await this.#currentHashes(path, side);
      for (let at = 0; at < hashes.length; at += 1) {
        if (block.every((hash, offset) => hashes[at + offset] === hash))
          places.push({ path, side, line: at + line - start, endLine: at + endLine - start });
      }
    }
    return places.length === 1 ? (places[0] ?? null) : null;
  }
}
