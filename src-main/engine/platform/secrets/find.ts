import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Confidence, Match } from './match.ts';
import { matchNamedValues } from './named-values.ts';
import { matchPrivateKeys } from './private-keys.ts';
import { matchPatterns } from './patterns.ts';
import { matchVendorFormats } from './secretlint.ts';

/** It holds no part of the secret, so it is safe to log. */
export interface Secret extends Match {
  /** Counted from 1. */
  line: number;
}

const RANK: Record<Confidence, number> = { certain: 2, likely: 1, possible: 0 };

/** Overlapping matches become one, with the label and confidence of the most certain. */
function merge(matches: Match[]): Match[] {
  const merged: Match[] = [];
  for (const match of matches.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && match.start < last.end) {
      const mostCertain = RANK[match.confidence] > RANK[last.confidence] ? match : last;
      merged[merged.length - 1] = { ...mostCertain, start: last.start, end: Math.max(last.end, match.end) };
    } else {
      merged.push(match);
    }
  }
  return merged;
}

/** The settings of Firebase and of Algolia's search box hold a key that is meant to be shipped to users. */
function isBrowserKey(text: string, { start, end }: Match): boolean {
  const around = text.slice(Math.max(0, start - 400), end + 400);
  if (text.startsWith('AIza', start))
    return /authDomain|AUTH_DOMAIN|messagingSenderId|current_key|GCM_SENDER_ID/.test(around);
  return (
    /\bapiKey['"]?: ?['"]$/.test(text.slice(Math.max(0, start - 12), start)) &&
    /\bindexName['"]?:/.test(around) &&
    end - start === 32
  );
}

const SLICE_LENGTH = 1_000_000;
/** Longer than any secret, so that one on a slice's edge is seen whole. */
const MARGIN = 25_000;

/** A very large file is scanned to its end without holding up the process. */
async function matchInSlices(text: string): Promise<Match[]> {
  const matches: Match[] = [];
  for (let from = 0; from < text.length; from += SLICE_LENGTH) {
    if (from > 0) await nextTurn();
    const offset = Math.max(0, from - MARGIN);
    const slice = text.slice(offset, from + SLICE_LENGTH + MARGIN);
    const found = [
      await matchVendorFormats(slice),
      matchPrivateKeys(slice),
      matchPatterns(slice),
      matchNamedValues(slice),
    ];
    for (const match of found.flat()) {
      const start = match.start + offset;
      if (start >= from && start < from + SLICE_LENGTH)
        matches.push({ ...match, start, end: match.end + offset });
    }
  }
  return matches;
}

/** In order, and never overlapping. Give it a whole file where there is one: an excerpt loses context. */
export async function findSecrets(text: string): Promise<Secret[]> {
  const matches = await matchInSlices(text);
  let line = 1;
  let nextBreak = text.indexOf('\n');
  return merge(matches).map((match) => {
    for (; nextBreak !== -1 && nextBreak < match.start; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    return { ...match, line, ...(isBrowserKey(text, match) && { confidence: 'possible' as const }) };
  });
}
