import type { Edit } from '#contract/edit-blocks.ts';
import { AssayError } from '#contract/errors.ts';
import { splitLines } from '../../git/index.ts';
import { MASK, maskSecrets } from '../../platform/secrets/index.ts';
import { restoreSecrets } from './masked.ts';

/** One file before and after a fix. `before` is null for a new file. */
export interface Rewrite {
  path: string;
  before: string | null;
  after: string;
}

export const DOES_NOT_APPLY = 'FIX_DOES_NOT_APPLY';

export function doesNotApply(reason: string): AssayError {
  return new AssayError(DOES_NOT_APPLY, reason, { hint: 'Ask for the fix again, or make it by hand.' });
}

function wouldWriteMarker(): AssayError {
  return doesNotApply('The edit would write the marker that stands for a masked secret.');
}

/** Windows and macOS reach `.git` under several spellings. */
function isGitFolder(segment: string): boolean {
  return /^(\.git|git~1)[. ]*$/i.test(segment.replace(/\p{Cf}/gu, ''));
}

function checkPath(path: string): void {
  if (path === '') throw doesNotApply('The edit does not say which file it is for.');
  const leadsOut = (segment: string): boolean => ['', '.', '..'].includes(segment) || isGitFolder(segment);
  if (/[\\:\p{Cc}\p{Surrogate}]/u.test(path) || path.split('/').some(leadsOut)) {
    throw doesNotApply(`${path} is not a path among the repository's files.`);
  }
}

/** Where `wanted` starts in `lines`: exactly if possible, otherwise ignoring space at the ends of lines. */
function placesOf(wanted: readonly string[], lines: readonly string[]): number[] {
  const find = (clean: (line: string) => string): number[] => {
    const [have, want] = [lines.map(clean), wanted.map(clean)];
    return [...have.keys()].filter((at) => want.every((line, offset) => have[at + offset] === line));
  };
  const exact = find((line) => line.replace(/\r?\n$/, ''));
  return exact.length > 0 ? exact : find((line) => line.trimEnd());
}

/** Keeps the file's line endings and byte-order mark, and whether its last line is ended. */
async function replaceIn(text: string, { path, search, replace }: Edit): Promise<string> {
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const lines = text.slice(mark.length).split(/(?<=\n)/);
  const asQuoted = search.includes(MASK) ? (await maskSecrets(lines.join(''))).split(/(?<=\n)/) : lines;
  const wanted = splitLines(search);
  const [at, ...others] = placesOf(wanted, asQuoted);
  if (at === undefined) throw doesNotApply(`The lines to replace are not in ${path}.`);
  if (others.length > 0) {
    throw doesNotApply(`The lines to replace stand in ${others.length + 1} places in ${path}.`);
  }
  const replaced = wanted.map((_, offset) => ({
    real: lines[at + offset]?.trimEnd() ?? '',
    masked: asQuoted[at + offset]?.trimEnd() ?? '',
  }));
  const restored = restoreSecrets(replace, replaced);
  if (restored === null) throw wouldWriteMarker();
  const endingOf = (line = ''): string | undefined => /\r?\n$/.exec(line)?.[0];
  let inserted = restored.replace(/\r?\n/g, endingOf(lines[at]) ?? endingOf(lines[0]) ?? '\n');
  if (!endingOf(lines[at + wanted.length - 1])) inserted = inserted.replace(/\r?\n$/, '');
  return mark + lines.toSpliced(at, wanted.length, inserted).join('');
}

async function edited(text: string | null, edit: Edit): Promise<string> {
  if (edit.search !== '') {
    if (text === null) throw doesNotApply(`There is no file ${edit.path}.`);
    return replaceIn(text, edit);
  }
  if (text) throw doesNotApply(`The edit makes a new file, but ${edit.path} already exists.`);
  if (edit.replace.includes(MASK)) throw wouldWriteMarker();
  return edit.replace;
}

/** Applies `edits` in order, in memory. `read` gives null for a file that does not exist. */
export async function rewrite(
  edits: readonly Edit[],
  read: (path: string) => Promise<string | null>,
): Promise<Rewrite[]> {
  const byPath = new Map<string, Rewrite>();
  for (const edit of edits) {
    checkPath(edit.path);
    const earlier = byPath.get(edit.path);
    const before = earlier ? earlier.before : await read(edit.path);
    byPath.set(edit.path, { path: edit.path, before, after: await edited(earlier?.after ?? before, edit) });
  }
  const rewrites = [...byPath.values()].filter(({ before, after }) => after !== (before ?? ''));
  if (rewrites.length === 0) throw doesNotApply('The edit changes nothing.');
  return rewrites;
}
