import type { Reviewer } from '#contract/review-details.ts';
import { splitLines } from '../../git/index.ts';
import { isTestFile } from '../../code/languages/index.ts';
import { listed } from '../prompts.ts';
import type { Group } from './manifest.ts';
import { isProse } from './material.ts';
import { COMMENT, SIGNS } from './signs.ts';
import type { ReadFile } from './read-file.ts';

const MAX_HINTS = 5;
const MAX_LINES = 12;
const CONTEXT_LINES = 2;

/** The signs that matter when they go away, too. */
const GUARDS = new Set(['access or secrets', 'error path', 'concurrency', 'resource']);

interface Hint {
  path: string;
  first: number;
  last: number;
  signs: Set<string>;
}

/** A removed line gets the number of the tip's line that now stands in its place. */
function* changedLines({
  diff,
  hunks,
}: ReadFile): Generator<{ line: number; text: string; isRemoved: boolean }> {
  for (const [index, hunk] of hunks.entries()) {
    let line = diff.hunks[index]?.tipStart ?? 1;
    for (const row of splitLines(hunk.text)) {
      if (/^[+-]/.test(row)) yield { line, text: row.slice(1, 300), isRemoved: row.startsWith('-') };
      if (/^[+ ]/.test(row)) line += 1;
    }
  }
}

/** The changed lines that most concern a reviewer, as `path:first-last (why)`. Empty where all are shown. */
export function hintsFor(reviewer: Reviewer, { files, isEmbedded }: Group): string {
  if (isEmbedded) return '';
  const hints: Hint[] = [];
  for (const file of files) {
    const { path } = file;
    const length = splitLines(file.tipText).length;
    if (length === 0 || isTestFile(path) || isProse(path)) continue;
    for (const { line, text, isRemoved } of changedLines(file)) {
      if (reviewer !== 'maintainability' && COMMENT.test(text)) continue;
      for (const [name, pattern] of Object.entries(SIGNS[reviewer])) {
        if (!pattern.test(text) || (isRemoved && !GUARDS.has(name))) continue;
        const sign = isRemoved ? `removed: ${name}` : name;
        const [first, last] = [Math.max(1, line - CONTEXT_LINES), Math.min(length, line + CONTEXT_LINES)];
        const near = hints.at(-1);
        if (near?.path === path && first <= near.last && last - near.first < MAX_LINES) {
          near.last = last;
          near.signs.add(sign);
        } else hints.push({ path, first, last, signs: new Set([sign]) });
      }
    }
  }
  const best = hints.sort((a, b) => b.signs.size - a.signs.size).slice(0, MAX_HINTS);
  return listed(
    'Start here, then read whatever else concerns you:',
    best.map(({ path, first, last, signs }) => `${path}:${first}-${last} (${[...signs].join(', ')})`),
  );
}
