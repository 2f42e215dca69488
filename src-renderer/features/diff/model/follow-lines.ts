import { diffArrays } from 'diff';

/** Past this many differing lines the text is as good as new, and comparing it would hold up the window. */
const MOST_EDITS = 2000;

/** Where each line of `before` is in `after`, counted from 1. A line that is gone gives the one in its place. */
export function followLines(before: readonly string[], after: readonly string[]): (line: number) => number {
  const runs = diffArrays([...before], [...after], { maxEditLength: MOST_EDITS }) ?? [];
  return (line) => {
    let [from, to] = [1, 1];
    for (const [at, { added, removed, count }] of runs.entries()) {
      if (!added && line < from + count) {
        const next = runs[at + 1];
        const room = removed ? (next?.added ? next.count : 1) : count;
        return to + Math.min(line - from, room - 1);
      }
      if (!added) from += count;
      if (!removed) to += count;
    }
    return line;
  };
}
