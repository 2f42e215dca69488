import { parsePatch, type StructuredPatchHunk } from 'diff';
import type { Side } from '#contract/change.ts';
import type { Gitea } from './client.ts';

/** By the path at the tip, or at the base for a deleted file. */
export type Diff = Map<string, StructuredPatchHunk[]>;

export async function readDiff(gitea: Gitea, number: number): Promise<Diff> {
  const text = await (await gitea.send('GET', `pulls/${number}.diff`)).text();
  return new Map(
    parsePatch(text).flatMap(({ oldFileName, newFileName, hunks }) => {
      const name = newFileName === '/dev/null' ? oldFileName : newFileName;
      return name ? [[name.slice('b/'.length), hunks]] : [];
    }),
  );
}

function linesOn(side: Side, patchLines: readonly string[]): string[] {
  const kept = side === 'tip' ? /^[ +]/ : /^[ -]/;
  return patchLines.filter((line) => kept.test(line)).map((line) => line.slice(1).trimEnd());
}

/**
 * Gitea leaves a comment on the line number that it was given, whatever is pushed later. `quote` is the piece of the diff
 * that it keeps, which ends at that line. Returns the line that now holds that text, or null where none does.
 */
export function findLine(
  hunks: readonly StructuredPatchHunk[],
  side: Side,
  quote: string,
  formerLine: number,
): number | null {
  const quoted = linesOn(side, quote.split('\n')).toReversed();
  const candidates = hunks.flatMap((hunk) => {
    const lines = linesOn(side, hunk.lines);
    return lines.flatMap((text, at) => {
      if (text !== quoted[0]) return [];
      const line = (side === 'tip' ? hunk.newStart : hunk.oldStart) + at;
      return { line, alike: quoted.filter((before, back) => before === lines[at - back]).length };
    });
  });
  const distance = ({ line }: { line: number }): number => Math.abs(line - formerLine);
  return candidates.sort((a, b) => b.alike - a.alike || distance(a) - distance(b))[0]?.line ?? null;
}
