import { rankOf, type DismissedFinding, type Finding } from './finding.ts';
import { count } from './wording.ts';

/** Findings with one cause. The first is the most severe, and stands for the rest. */
export type FindingGroup<Member extends Finding = Finding> = [Member, ...Member[]];

/** In the order in which each cause first appears. A finding with no cause is a group of its own. */
export function groupByCause<Member extends Finding>(findings: readonly Member[]): FindingGroup<Member>[] {
  return [...Map.groupBy(findings, (finding) => finding.cause ?? finding).values()].map(
    (group) => group.sort((a, b) => rankOf(a) - rankOf(b)) as FindingGroup<Member>,
  );
}

/** Findings that were dismissed by different people, or for different reasons, stay apart. */
export function groupDismissed(findings: readonly DismissedFinding[]): FindingGroup<DismissedFinding>[] {
  return [...Map.groupBy(findings, ({ who, reason }) => `${who}\n${reason}`).values()].flatMap(groupByCause);
}

/** " and 17 more places", to follow the first one's place. Empty for a group of one. */
export function morePlacesWords(group: FindingGroup): string {
  return group.length > 1 ? ` and ${count(group.length - 1, 'more place')}` : '';
}

/** What sets a member apart from the first of its group, other than its place. */
export function differenceWords(member: Finding, first: Finding): string {
  const severity = member.severity === first.severity ? '' : ` (${member.severity})`;
  return member.title === first.title ? severity : `${severity}: ${member.title}`;
}
