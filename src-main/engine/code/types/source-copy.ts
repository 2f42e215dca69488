import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { lstat, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import type { Snapshot } from '../../change/index.ts';
import { decodeText } from '../../platform/text/index.ts';
import type { CheckContext, CheckerError } from './checker.ts';
import { tooMuchSource } from './limits.ts';

/** Git can store paths that lead out of a folder. Those under `node_modules` could lead through a link to a library. */
const UNSAFE_PATH = /(^|\/)([. ]*|node_modules[. ]*|node_m~\d+)(\/|$)|[\\:]/i;

const PREFIX = 'assay-types-';
const ABANDONED_AFTER_MS = 60 * 60 * 1000;

/** A process that is killed leaves its copy behind. Another user's copy cannot be removed, and stays. */
async function removeAbandonedCopies(): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((one) => one.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    const isOld = await lstat(folder).then(
      ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_AFTER_MS,
      () => false,
    );
    if (isOld) await rm(folder, { recursive: true, force: true }).catch(() => undefined);
  }
}

export interface CopyRules {
  includes(path: string): boolean;
  /** Other content for a file, where the checker should not read it as it is. */
  rewrite?(path: string, snapshot: Snapshot): Promise<string | undefined>;
}

type Place = Pick<CheckerError, 'line' | 'column'>;

/** A checker also ends a line at a lone carriage return. Git, by which findings are placed, does not. */
function findLineStarts(text: string): Place[] {
  return text
    .split('\n')
    .flatMap((line, index) =>
      [...line.matchAll(/^|(?<=\r)(?!$)/g)].map((start) => ({ line: index + 1, column: start.index + 1 })),
    );
}

/** The files that a checker reads, in a temporary folder. It holds no links of the branch's, and nothing executable. */
export class SourceCopy implements AsyncDisposable {
  /** Assay's own files for the checker go here, out of the branch's reach. */
  readonly outer: string;
  readonly root: string;
  readonly #context: CheckContext;
  readonly #rules: CopyRules;
  /** The content id of each file that is in the copy. */
  readonly #copied = new Map<string, string>();
  /** By path, where each of a checker's lines starts in git's. */
  readonly #lineStarts = new Map<string, Place[]>();

  private constructor(outer: string, context: CheckContext, rules: CopyRules) {
    this.outer = outer;
    this.root = join(outer, 'source');
    this.#context = context;
    this.#rules = rules;
    mkdirSync(this.root);
  }

  /** It is empty until `show` is called. */
  static async create(context: CheckContext, rules: CopyRules): Promise<SourceCopy> {
    await removeAbandonedCopies();
    return new SourceCopy(await realpath(await mkdtemp(join(tmpdir(), PREFIX))), context, rules);
  }

  get paths(): string[] {
    return [...this.#copied.keys()];
  }

  has(path: string): boolean {
    return this.#copied.has(path);
  }

  absolute(path: string): string {
    return join(this.root, path);
  }

  /** The snapshot's path for a file that a checker names. */
  relative(file: string): string {
    return relative(this.root, file).replaceAll(sep, '/');
  }

  /** Where a checker's position, which counts from 0, lies in the snapshot. */
  locate(file: string, { line, character } = { line: 0, character: 0 }): Place & { path: string } {
    const path = this.relative(file);
    const starts =
      this.#lineStarts.get(path) ??
      (this.has(path) ? findLineStarts(decodeText(readFileSync(this.absolute(path)))) : []);
    this.#lineStarts.set(path, starts);
    const start = starts[line] ?? { line: line + 1, column: 1 };
    return { path, line: start.line, column: start.column + character };
  }

  /** Makes the copy hold this snapshot, writing only the files that differ. */
  async show(snapshot: Snapshot): Promise<void> {
    const { limits, signal } = this.#context;
    this.#lineStarts.clear();
    const entries = await snapshot.list();
    for (const [path, contentId] of this.#copied) {
      if (entries.get(path)?.contentId === contentId) continue;
      await rm(this.absolute(path), { force: true });
      this.#copied.delete(path);
    }
    let bytes = 0;
    for (const { path, kind, contentId } of entries.values()) {
      if (kind !== 'file' || this.has(path) || !this.#rules.includes(path) || UNSAFE_PATH.test(path))
        continue;
      if (this.#context.isWithheld(path)) continue;
      signal?.throwIfAborted();
      const content = (await this.#rules.rewrite?.(path, snapshot)) ?? (await snapshot.read(path)) ?? '';
      if ((bytes += content.length) > limits.sourceMb * 2 ** 20) throw tooMuchSource(limits);
      // Reading blobs lets the event loop turn, and small files are written much faster without waiting.
      mkdirSync(dirname(this.absolute(path)), { recursive: true });
      writeFileSync(this.absolute(path), content);
      this.#copied.set(path, contentId);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return rm(this.outer, { recursive: true, force: true, maxRetries: 3 });
  }
}
