import type { ChangedFile } from '#contract/change.ts';
import type { FileRisk, ImpactSource, RiskReason } from '#contract/overview.ts';
import { printableName } from '#contract/printable.ts';
import { count, listSome } from '#contract/wording.ts';

/** For each file that has any, its reasons for a closer look. Breaks are counted from `impact`, as it stands now. */
export function warningsByPath(
  files: readonly ChangedFile[],
  risks: readonly FileRisk[],
  impact: readonly ImpactSource[],
): Map<string, RiskReason[]> {
  const renamedTo = new Map(files.map(({ path, oldPath }) => [oldPath, path]));
  const breakingIn = Map.groupBy(
    impact.filter(({ brokenCount }) => brokenCount > 0),
    ({ path, side }) => (side === 'base' && renamedTo.get(path)) || path,
  );
  const restate = (path: string, reason: RiskReason): RiskReason[] => {
    const sources = breakingIn.get(path) ?? [];
    const uses = sources.reduce((sum, { brokenCount }) => sum + brokenCount, 0);
    const names = new Set(
      sources.map(
        ({ formerName, name }) => `\`${printableName(formerName ?? name ?? path).replaceAll('`', "'")}\``,
      ),
    );
    return uses > 0
      ? [{ ...reason, text: `Breaks ${count(uses, 'use')} of ${listSome([...names], 2)}` }]
      : [];
  };
  return new Map(
    risks.map(({ path, reasons }) => [
      path,
      reasons.flatMap((reason) => (reason.isBreak ? restate(path, reason) : reason)),
    ]),
  );
}
