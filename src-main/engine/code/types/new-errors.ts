import { remember } from '#contract/remember.ts';
import { addedLines, type Change, type Snapshot } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { CheckerError, Trust } from './checker.ts';

interface QuotedError {
  error: CheckerError;
  /** The file's name at the tip. */
  path: string;
  quote: string;
}

/** From the closest likeness to the loosest: untouched, reworded by the checker, moved to another file, edited. */
const MATCH_KEYS: ((one: QuotedError) => string[])[] = [
  ({ path, error, quote }) => [path, error.message, quote],
  ({ path, error, quote }) => [path, error.code, quote],
  ({ error, quote }) => [error.code, quote],
  ({ path, error }) => [path, error.message],
];

const withoutSpaces = (line: string): string => line.replace(/\s+/g, '');

/** Reads each file of a snapshot once. */
export function lineReader(snapshot: Snapshot): (path: string) => Promise<string[]> {
  const known = new Map<string, Promise<string[]>>();
  return (path) => remember(known, path, async () => splitLines((await snapshot.readText(path)) ?? ''));
}

async function quoteErrors(
  snapshot: Snapshot,
  errors: readonly CheckerError[],
  renames: ReadonlyMap<string | undefined, string> = new Map(),
): Promise<QuotedError[]> {
  const readLines = lineReader(snapshot);
  const quoted: QuotedError[] = [];
  for (const error of errors) {
    const line = (await readLines(error.path))[error.line - 1] ?? '';
    quoted.push({ error, path: renames.get(error.path) ?? error.path, quote: withoutSpaces(line) });
  }
  return quoted;
}

export function isTrustedAt({ files }: Change, { path, line }: CheckerError, trust: Trust): boolean {
  if (trust === 'anywhere' || trust === 'never') return trust === 'anywhere';
  const file = files.find((one) => one.path === path);
  return !file || (trust === 'on-unchanged-lines' && !addedLines(file).has(line));
}

/** The files to check on the base: those with errors on the tip, and changed ones from which such a line may have moved. */
export async function listBasePaths(change: Change, tipErrors: readonly CheckerError[]): Promise<string[]> {
  const quotes = new Set((await quoteErrors(change.tip, tipErrors)).map(({ quote }) => quote));
  const paths = new Set(tipErrors.map(({ path }) => path));
  const readLines = lineReader(change.base);
  for (const { path, oldPath = path, base, kind } of change.files) {
    if (!base || kind !== 'text') continue;
    if (paths.has(path) || (await readLines(oldPath)).some((line) => quotes.has(withoutSpaces(line))))
      paths.add(oldPath);
  }
  return [...paths];
}

/** Each error of the base cancels one of the tip, so a second mistake of the same kind still counts. */
export async function subtractOldErrors(
  change: Change,
  tipErrors: readonly CheckerError[],
  baseErrors: readonly CheckerError[],
): Promise<CheckerError[]> {
  const renames = new Map(change.files.map(({ oldPath, path }) => [oldPath, path]));
  const unmatched = new Set(await quoteErrors(change.base, baseErrors, renames));
  // In a file that did not parse, the checker's other errors are unknown.
  const unparsed = new Set([...unmatched].filter(({ error }) => error.isSyntax).map(({ path }) => path));
  let fresh = (await quoteErrors(change.tip, tipErrors)).filter(({ path }) => !unparsed.has(path));
  for (const keyOf of MATCH_KEYS) {
    const byKey = Map.groupBy(unmatched, (old) => keyOf(old).join('\0'));
    fresh = fresh.filter((one) => {
      const old = byKey.get(keyOf(one).join('\0'))?.shift();
      return !old || !unmatched.delete(old);
    });
  }
  // A name that the base uses and the checker cannot find there comes from somewhere that it cannot see.
  const unseen = new Set(baseErrors.filter((old) => old.missingName).map(({ message }) => message));
  return fresh.map(({ error }) => error).filter(({ message }) => !unseen.has(message));
}
