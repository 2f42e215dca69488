import type { Confidence } from './match.ts';

const PLACEHOLDER =
  /example|sample|dummy|fake|placeholder|change[-_ ]?(me|this)|your[-_ ]|redacted|x{5}|\*{3}|\.{3}|0{8}/i;
const REFERENCE = /\$\{|\$\(|\{\{|#\{|%\(|<%|^[$%@][A-Za-z_]+\d?%?$|^%[sv]$|^<.*>$|^\{.*\}$|^\[.*\]$/;

/** Lowers the confidence in a value that calls itself made up, or that looks typed by hand. */
export function lowerIfMadeUp(confidence: Confidence, value: string): Confidence {
  if (PLACEHOLDER.test(value)) return 'possible';
  if (!/12345678|abcdefg|(.)\1{7}/i.test(value)) return confidence;
  return confidence === 'certain' ? 'likely' : 'possible';
}

/** Stands for a value that is filled in later, such as `${DB_PASSWORD}`. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

function classOf(character: string): string {
  if (/[a-z]/.test(character)) return 'lower';
  if (/[A-Z]/.test(character)) return 'upper';
  return /\d/.test(character) ? 'digit' : 'other';
}

function isPronounceable(word: string): boolean {
  const vowels = word.replace(/[^aeiouy]/gi, '').length;
  return (
    vowels / word.length >= 0.2 &&
    !/[^aeiouy]{6}|q[^ul]|j[^aeious]|[vz][bcdfgkmpqtwx]|[bfgkpw][xz]/i.test(word)
  );
}

/** Generated values keep switching between digits and cases. Names, paths and phrases are made of words. */
export function looksGenerated(value: string): boolean {
  const classes = Array.from(value.replace(/[^A-Za-z0-9]/g, ''), classOf);
  if (classes.length < 8 || new Set(value).size < 7) return false;
  const switches = classes.filter((kind, index) => {
    const before = classes[index - 1];
    return before !== undefined && before !== kind && !(before === 'upper' && kind === 'lower');
  }).length;
  const inWords = (value.match(/[A-Z]?[a-z]{4,}|[A-Z]{5,}/g) ?? []).filter(isPronounceable).join('').length;
  const wordShare = inWords / classes.length;
  if (switches / classes.length >= 0.2) return wordShare < 0.6 || /^[0-9a-f-]{20,}$/i.test(value);
  return /^[A-Za-z0-9]{16,}$/.test(value) && wordShare < 0.35;
}
