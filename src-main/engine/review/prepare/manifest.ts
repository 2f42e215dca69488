import type { Hunk, Side } from '#contract/change.ts';
import { count, listSome } from '#contract/wording.ts';
import type { DiffedFile } from '../../change/index.ts';
import { describeFile, fenced } from '../../models/tools/index.ts';
import { paragraphs } from '../prompts.ts';
import { sizeOf, type ReadFile } from './material.ts';

const EMBED_BELOW_CHARACTERS = 5000;
const PATCH_ABOVE = { characters: 10_000, files: 5 };
const SHORT_HUNK_CHARACTERS = 700;
const SHORT_HUNKS_CHARACTERS = 3000;

type HunkText = ReadFile['hunks'][number];

/** Related files, and the text that every pass over them starts from. */
export interface Group {
  /** Counted from 1. */
  number: number;
  files: ReadFile[];
  manifest: string;
  /** The hunks that the manifest holds in full. */
  shown: Set<HunkText>;
}

export function linesOf({ tip }: DiffedFile, hunk: Hunk): { side: Side; line: number; endLine: number } {
  const [line, length] = tip ? [hunk.tipStart, hunk.tipCount] : [hunk.baseStart, hunk.baseCount];
  return { side: tip ? 'tip' : 'base', line, endLine: line + Math.max(length, 1) - 1 };
}

function shortHunks(hunks: readonly HunkText[], budget: number): HunkText[] {
  let left = budget;
  return hunks
    .filter(({ text }) => text.length <= SHORT_HUNK_CHARACTERS)
    .sort((a, b) => a.text.length - b.text.length)
    .filter(({ text }) => (left -= text.length) >= 0);
}

function entryOf({ diff, hunks, changedSymbols, callers }: ReadFile, shown: Set<HunkText>): string {
  const ranges = diff.hunks.flatMap((hunk, index) => {
    const text = hunks[index];
    if (!text || shown.has(text)) return [];
    const { line, endLine } = linesOf(diff, hunk);
    return `${line}-${endLine}${text.symbol && ` in ${text.symbol}`}`;
  });
  const inline = hunks
    .filter((hunk) => shown.has(hunk))
    .map(({ text, symbol }) => text.replace('\n', () => (symbol ? ` ${symbol}\n` : '\n')));
  const symbols = changedSymbols.map(({ name, change }) =>
    change === 'body' ? name : `${name} (${change})`,
  );
  return [
    `## ${describeFile(diff)}`,
    symbols.length > 0 && `Symbols: ${listSome(symbols, 6)}`,
    callers.length > 0 && `Used outside the change: ${callers.slice(0, 6).join('; ')}`,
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
  const shown = new Set(
    isEmbedded ? hunks : shortHunks(hunks, Math.min(SHORT_HUNKS_CHARACTERS, options.maxCharacters)),
  );
  const isLarge = size > PATCH_ABOVE.characters || files.length > PATCH_ABOVE.files;
  const howToRead = isLarge
    ? 'read_diff gives the hunks that are not shown: those of one path, or with no path the whole patch of these files.'
    : 'Give read_diff a path for the hunks that are not shown.';
  const others = options.total - files.length;
  const manifest = paragraphs(
    `# The change: ${count(files.length, 'file')}`,
    others > 0 && `It has ${count(others, 'other file')}, reviewed separately.`,
    shown.size < hunks.length ? howToRead : 'Every hunk is shown.',
    ...files.map((file) => entryOf(file, shown)),
  );
  return { number, files, manifest, shown };
}
