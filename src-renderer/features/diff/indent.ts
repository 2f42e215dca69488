export const TAB_SIZE = 4;
const DEEPEST_HANGING_INDENT = 16;

/** The style by which the rest of a wrapped line starts just inside its indentation. */
export function hangingIndent(text: string): string {
  const indent = /^\s*/
    .exec(text.slice(0, DEEPEST_HANGING_INDENT))?.[0]
    .replaceAll('\t', ' '.repeat(TAB_SIZE));
  return `text-indent: ${Math.min(indent?.length ?? 0, DEEPEST_HANGING_INDENT) + 2}ch hanging`;
}
