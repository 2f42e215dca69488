import type { SkippedFile } from '#contract/finding.ts';
import { splitLines } from '../../../git/index.ts';
import type { SourceFile } from '../../languages/index.ts';
import { usesIn } from '../codebase.ts';
import { definitionsNamed } from '../located.ts';
import { listAffectedSymbols } from './affected-uses.ts';
import { DISTINCTIVE } from './breaks-by-name.ts';
import type { Comparison } from './comparison.ts';

/** How far from a parse error the grammar may have lost code. */
const LINES_NEAR_AN_ERROR = 3;

/** Whether the name is written near a parse error, on a line where the parser found no use or definition of it. */
async function isLostInError(
  { tip: { codebase } }: Comparison,
  file: SourceFile,
  name: string,
): Promise<boolean> {
  const known = new Set([...usesIn(file, name), ...definitionsNamed(file, name)].map(({ line }) => line));
  const lines = splitLines((await codebase.readText(file.path)) ?? '');
  const isNear = (at: number): boolean =>
    file.errors.some(({ line }) => Math.abs(line - at) <= LINES_NEAR_AN_ERROR);
  return lines.some(
    (text, index) => isNear(index + 1) && !known.has(index + 1) && text.split(/[^\w$]+/).includes(name),
  );
}

/** Files outside the change that hold the name of a symbol it removed or altered, where Assay cannot read the use. */
export async function findUnreadUsers(comparison: Comparison): Promise<SkippedFile[]> {
  const { codebase } = comparison.tip;
  const found = new Map<string, SkippedFile>();
  const report = (path: string, name: string, problem: string): void => {
    if (!comparison.touches(path) && !found.has(path))
      found.set(path, {
        path,
        kind: 'excluded',
        reason: `may use ${name}, which the change alters, but ${problem}`,
      });
  };
  const symbols = listAffectedSymbols(comparison).filter(({ definition }) =>
    DISTINCTIVE.test(definition.name),
  );
  for (const [language, affected] of Map.groupBy(symbols, ({ file }) => file.language)) {
    const unparsed = language.unparsedUsers
      ? codebase.projectOf(language.family).filesMatching(language.unparsedUsers)
      : [];
    for (const name of new Set(affected.map(({ definition }) => definition.name))) {
      for (const path of await codebase.mentioning(name, unparsed)) report(path, name, 'has no parser');
      for (const path of await codebase.mentioning(name, codebase.sourcesOf(language.family))) {
        const file = await codebase.file(path);
        const skipped = codebase.whySkipped(path);
        if (skipped?.kind === 'excluded') report(path, name, `is a ${skipped.reason}`);
        else if (
          file?.errors.length &&
          !file.language.unreliableGrammar &&
          (await isLostInError(comparison, file, name))
        )
          report(path, name, 'does not parse there');
      }
    }
  }
  return [...found.values()];
}
