import type { Hunk, Side } from '#contract/change.ts';
import { count, listSome } from '#contract/wording.ts';
import type { DiffedFile } from '../../change/index.ts';
import { isTestFile } from '../../code/languages/index.ts';
import { splitLines } from '../../git/index.ts';
import { describeFile, fenced } from '../../models/tools/index.ts';
import { listed, paragraphs } from '../prompts.ts';
import { isProse, sizeOf } from './material.ts';
import { COMMENT, SIGNS } from './signs.ts';
import type { ReadFile } from './read-file.ts';

const EMBED_BELOW_CHARACTERS = 5000;
const PATCH_ABOVE = { characters: 10_000, files: 5 };
/** A manifest's room for hunks: a fixed part, and a share of the diff beyond the size that the fixed part is for. */
const HUNK_ROOM = { characters: 1200, upTo: 45_000, share: 0.2 };
const IMPORT = /^\s*(import|from\s+\S+\s+import|use|using|#include|require|package)\b|^\s*(\w+ )?"[\w./-]+"$/;

type HunkText = ReadFile['hunks'][number];

/** Related files, and the text that every pass over them starts from. */
export interface Group {
  /** Counted from 1. */
  number: number;
  files: ReadFile[];
  manifest: string;
  /** The hunks that the manifest holds in full. */
  shown: Set<HunkText>;
  /** It holds them all. */
  isEmbedded: boolean;
}

export function linesOf({ tip }: DiffedFile, hunk: Hunk): { side: Side; line: number; endLine: number } {
  const [line, length] = tip ? [hunk.tipStart, hunk.tipCount] : [hunk.baseStart, hunk.baseCount];
  return { side: tip ? 'tip' : 'base', line, endLine: line + Math.max(length, 1) - 1 };
}

/** Rewritten and removed code counts most, with more for signs of risk. Imports and comments count for nothing. */
function importanceOf({ path, callers }: ReadFile, { text }: HunkText): number {
  const patterns = [SIGNS.security, SIGNS.reliability].flatMap((signs) => Object.values(signs));
  const changed = splitLines(text).filter((row) => /^[+-]/.test(row));
  const score = changed.reduce((sum, row) => {
    const code = row.slice(1, 300);
    if (!/\w/.test(code) || COMMENT.test(code) || IMPORT.test(code)) return sum;
    return sum + (row.startsWith('-') ? 2 : 1) + 4 * patterns.filter((sign) => sign.test(code)).length;
  }, 0);
  if (isTestFile(path) || isProse(path)) return score / 10;
  return callers.length > 0 ? score * 2 : score;
}

function mostImportant(files: readonly ReadFile[], room: number): HunkText[] {
  let left = room;
  return files
    .flatMap((file) =>
      file.hunks
        .filter(({ text }) => text.length <= room)
        .map((hunk) => ({ hunk, importance: importanceOf(file, hunk) })),
    )
    .filter(({ importance }) => importance > 0)
    .sort((a, b) => b.importance - a.importance)
    .map(({ hunk }) => hunk)
    .filter(({ text }) => text.length <= left && (left -= text.length) >= 0);
}

function describeCallers({ callers }: ReadFile, isEmbedded: boolean): string {
  const [symbols, each] = isEmbedded ? [8, 4] : [2, 1];
  return listed(
    'Some uses outside the change:',
    callers
      .slice(0, symbols)
      .flatMap((uses) => uses.slice(0, each))
      .map(
        ({ symbol, path, line, text, isResolved }) =>
          `${symbol}${isResolved ? '' : ' (only the name matches)'} at ${path}:${line}: ${text}`,
      ),
  );
}

function entryOf(file: ReadFile, shown: Set<HunkText>, isEmbedded: boolean): string {
  const { diff, hunks, changedSymbols } = file;
  const ranges = diff.hunks.flatMap((hunk, index) => {
    const text = hunks[index];
    if (!text || shown.has(text)) return [];
    const { line, endLine } = linesOf(diff, hunk);
    return `${line}-${endLine}${text.symbol && ` in ${text.symbol}`}`;
  });
  const inline = hunks
    .filter((hunk) => shown.has(hunk))
    .map(({ text, symbol }) => text.replace('\n', () => (symbol ? ` ${symbol}\n` : '\n')));
  const removed = changedSymbols.filter(({ change }) => change === 'removed').map(({ name }) => name);
  // The hunks show what was added or edited, but not that a name has gone or moved.
  const symbols = changedSymbols
    .filter(
      ({ change }) => change !== 'removed' && !(isEmbedded && (change === 'body' || change === 'added')),
    )
    .map(({ name, change }) => (change === 'body' ? name : `${name} (${change})`));
  return [
    `## ${describeFile(diff)}`,
    symbols.length > 0 && `Symbols: ${listSome(symbols, 6)}`,
    removed.length > 0 && `Deleted: ${listSome(removed, isEmbedded ? 20 : 6)}`,
    describeCallers(file, isEmbedded),
    ranges.length > 0 && `Not shown: ${listSome(ranges, 30)}`,
    inline.length > 0 && fenced(inline.join(''), 'diff'),
  ]
    .filter(Boolean)
    .join('\n');
}

interface ManifestOptions {
  /** The most diff that one prompt may hold. */
  maxCharacters: number;
  embed: boolean;
  /** How many files the whole change has to read. */
  total: number;
}

export function describeGroup(files: ReadFile[], number: number, options: ManifestOptions): Group {
  const size = sizeOf(files);
  const hunks = files.flatMap((file) => file.hunks);
  const isEmbedded = size <= options.maxCharacters && (options.embed || size < EMBED_BELOW_CHARACTERS);
  const room = HUNK_ROOM.characters + Math.max(0, size - HUNK_ROOM.upTo) * HUNK_ROOM.share;
  const shown = new Set(isEmbedded ? hunks : mostImportant(files, Math.min(room, options.maxCharacters / 2)));
  const isLarge = size > PATCH_ABOVE.characters || files.length > PATCH_ABOVE.files;
  const howToRead = isLarge
    ? 'read_diff gives the hunks that are not shown: those of one path, or with no path the whole patch of these files.'
    : 'Give read_diff a path for the hunks that are not shown.';
  const others = options.total - files.length;
  const manifest = paragraphs(
    `# The change: ${count(files.length, 'file')}`,
    others > 0 && `It has ${count(others, 'other file')}, reviewed separately.`,
    shown.size < hunks.length ? howToRead : 'Every hunk is shown.',
    ...files.map((file) => entryOf(file, shown, isEmbedded)),
  );
  return { number, files, manifest, shown, isEmbedded };
}
