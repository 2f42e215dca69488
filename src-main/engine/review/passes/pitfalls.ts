import { languageOf } from '../../code/languages/index.ts';
import { sizeOf } from '../prepare/material.ts';
import { paragraphs, promptText } from '../prompts.ts';
import type { ReadFile } from '../prepare/read-file.ts';

/** Languages that have a list and no parser. */
const BY_EXTENSION: [RegExp, string][] = [
  [/\.(sh|bash|zsh)$/, 'shell'],
  [/\.sql$/i, 'sql'],
];

const listFor = ({ path }: ReadFile): string | undefined =>
  languageOf(path)?.family ?? BY_EXTENSION.find(([pattern]) => pattern.test(path))?.[1];

/** The lists of `resources/prompts/review/languages` for the `limit` languages with the most changed code. */
export function pitfallsFor(files: readonly ReadFile[], limit: number): string {
  const largestFirst = [...Map.groupBy(files, listFor)].sort(([, a], [, b]) => sizeOf(b) - sizeOf(a));
  const names = largestFirst.flatMap(([name]) => name ?? []).slice(0, limit);
  return paragraphs(...names.map((name) => promptText(`languages/${name}`)));
}
