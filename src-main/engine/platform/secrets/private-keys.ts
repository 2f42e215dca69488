import type { Match } from './match.ts';
import { looksGenerated } from './values.ts';

const LABEL = 'a private key';
const HEADER = /-----BEGIN[ A-Z0-9]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const LONGEST_KEY = 20_000;
/** Room between two lines of a key for quotes, indentation, line numbers or the headers of an encrypted key. */
const LONGEST_GAP = 200;

/**
 * One match per line of a key's body, so that whatever stands between the lines survives masking:
 * a diff's markers, line numbers, a string's quotes.
 */
function matchBody(text: string, from: number): Match[] {
  const rest = text.slice(from, from + LONGEST_KEY);
  const footer = rest.search(/-----(END|BEGIN)/);
  const body = footer === -1 ? rest : rest.slice(0, footer);
  const runs: { start: number; end: number }[] = [];
  for (const { 0: run, index } of body.matchAll(/(?<!\\)(?:[A-Za-z0-9/]|(?<!^)\+)[A-Za-z0-9+/=]{3,}/gm)) {
    const gap = index - (runs.at(-1)?.end ?? 0);
    if (gap > LONGEST_GAP) break;
    const isTail = runs.length > 0 && footer !== -1 && body.length - index < 120 && !/^\d+$/.test(run);
    if (run.length >= 40 || isTail) runs.push({ start: index, end: index + run.length });
  }
  const material = runs.map(({ start, end }) => body.slice(start, end)).join('');
  const isReal = material.length >= 60 && new Set(material).size > 24;
  return runs.map(({ start, end }, index) => ({
    start: from + start,
    end: from + end,
    label: LABEL,
    confidence: index === 0 && isReal ? 'certain' : 'possible',
  }));
}

/** A line from the middle of a key, as a hunk or a search result shows it: 64 or 70 characters of base64. */
function matchLoneLines(text: string): Match[] {
  const lines = text.matchAll(
    /(?<=^[+-]?|[ \t:|"'][+-]?)(?:[A-Za-z0-9+/]{70}|[A-Za-z0-9+/]{64})(?=\r?$|\\n)/gm,
  );
  return [...lines]
    .filter(({ 0: line }) => /[G-Z]/.test(line) && /[g-z]/.test(line) && !/[a-z]{12}/.test(line))
    .filter(({ 0: line }) => looksGenerated(line) || new Set(line).size > 32)
    .map(({ 0: line, index }) => ({
      start: index,
      end: index + line.length,
      label: LABEL,
      confidence: 'possible',
    }));
}

/** Unlike secretlint's rule, this also finds a key that is quoted, in a diff, encrypted or cut short. */
export function matchPrivateKeys(text: string): Match[] {
  const bodies = [...text.matchAll(HEADER)].flatMap(({ 0: header, index }) =>
    matchBody(text, index + header.length),
  );
  return [...bodies, ...matchLoneLines(text)];
}
