import { groupByCause, type FindingGroup } from '#contract/finding-groups.ts';
import { rankOf, type Finding } from '#contract/finding.ts';
import { anchorIn, type Patches } from './anchors.ts';
import type { Dismissals } from './dismissals.ts';
import type { Repeat } from './repeats.ts';

/**
 * Findings with one cause share one comment, which is the first one's. That is the most severe, and then the one that
 * was posted or dismissed before, or that lies in the diff. Any other with a thread of its own stays apart.
 */
export function groupForPosting(
  findings: readonly Finding[],
  repeats: ReadonlyMap<string, Repeat>,
  { byFinding }: Dismissals,
  patches: Patches,
): FindingGroup[] {
  const preference = (finding: Finding): number =>
    [repeats.has(finding.id), byFinding.has(finding.id), anchorIn(patches, finding) !== null, true].indexOf(
      true,
    );
  return groupByCause(findings).flatMap((group): FindingGroup[] => {
    const [first, ...others] = group.sort((a, b) => rankOf(a) - rankOf(b) || preference(a) - preference(b));
    const apart = others.filter(({ id }) => repeats.has(id));
    return [
      [first, ...others.filter((one) => !apart.includes(one))],
      ...apart.map((one): FindingGroup => [one]),
    ];
  });
}
