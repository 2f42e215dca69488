import { AssayError } from '#contract/errors.ts';
import type { FindingFix } from '#contract/finding.ts';
import type { Snapshot } from '../../change/index.ts';
import {
  checkSyntax,
  DOES_NOT_APPLY,
  maskedHunksOf,
  readFromSnapshot,
  rewrite,
} from '../../triage/fixes/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Located } from '../passes/locate.ts';

/** Lines around an edit, tried in turn until they stand in only one place. */
const CONTEXTS = [0, 3, 12];

const asBlock = (lines: readonly string[]): string =>
  lines.map((line) => `${line.replace(/\r$/, '')}\n`).join('');

/** The edit that puts `replacement` in the quote's place, unless it does not apply or breaks the syntax. */
export async function checkedFix(
  tip: Snapshot,
  symbols: Symbols,
  { path, side, text, span }: Located,
  replacement: string | null,
): Promise<FindingFix | undefined> {
  // Models write an empty string for "no fix", which must not become a deletion.
  if (!replacement?.trim() || !span || side !== 'tip') return undefined;
  const before = splitLines(text);
  const after = splitLines(text.slice(0, span.start) + replacement.trim() + text.slice(span.end));
  for (const context of CONTEXTS) {
    const [first, end] = [
      Math.max(0, span.line - 1 - context),
      Math.min(before.length, span.endLine + context),
    ];
    const search = asBlock(before.slice(first, end));
    const edits = [
      { path, search, replace: asBlock(after.slice(first, end + after.length - before.length)) },
    ];
    try {
      const rewrites = await rewrite(edits, (at) => readFromSnapshot(tip, at));
      const { state } = await checkSyntax(symbols, rewrites);
      return state === 'checked' || state === 'applies'
        ? { state, edits, diff: (await Promise.all(rewrites.map(maskedHunksOf))).join('') }
        : undefined;
    } catch (error) {
      if (!(error instanceof AssayError && error.code === DOES_NOT_APPLY)) throw error;
    }
  }
  return undefined;
}
