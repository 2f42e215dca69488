import type { Finding } from '#contract/finding.ts';
import { printable } from '#contract/printable.ts';
import { fenceFor } from '#contract/wording.ts';
import type { Snapshot } from '../change/index.ts';
import { splitLines } from '../git/index.ts';
import { MASK } from '../platform/secrets/index.ts';

const LONGEST_SUGGESTION = 10_000;

/** One click commits `text` in place of exactly these lines of the tip. */
export interface Suggestion {
  line: number;
  endLine: number;
  text: string;
}

/** `info` is what the forge wants after the fence. */
export type OfferedSuggestion = Suggestion & { info: string };

export function suggestionBlock({ text, info }: OfferedSuggestion): string {
  const fence = fenceFor(text, 3);
  return `${fence}${info}\n${text}${fence}`;
}

/** Away from its lines, a suggestion is only code. */
export const withoutSuggestion = (markdown: string): string =>
  markdown.replace(/^(`{3,})suggestion\S*$/m, '$1');

/** A finding's fix without the context that made it unique. Null where it could not be shown as it would be committed. */
export async function suggestionFor(
  { path, side, line, endLine, fix }: Finding,
  tip: Snapshot,
): Promise<Suggestion | null> {
  const [edit, ...others] = fix?.edits ?? [];
  if (edit?.path !== path || others.length > 0 || side !== 'tip' || line === null) return null;
  const { search, replace } = edit;
  const isAltered = replace.includes(MASK) || printable(replace) !== replace || /<!--\s*assay/.test(replace);
  if (isAltered || replace.length > LONGEST_SUGGESTION) return null;

  const file = splitLines((await tip.readText(path)) ?? '').map((text) => text.replace(/\r$/, ''));
  const [before, after] = [splitLines(search), splitLines(replace)];
  let first = 1 + file.findIndex((_, at) => before.every((text, offset) => file[at + offset] === text));
  if (first === 0 || before.length === 0) return null;
  for (; first < line && before.length > 1 && before[0] === after[0]; first++) {
    before.shift();
    after.shift();
  }
  while (
    first + before.length - 1 > (endLine ?? line) &&
    before.length > 1 &&
    before.at(-1) === after.at(-1)
  ) {
    before.pop();
    after.pop();
  }
  return { line: first, endLine: first + before.length - 1, text: after.map((text) => `${text}\n`).join('') };
}
