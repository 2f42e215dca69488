import { rankOf, type Finding, type Severity } from '#contract/finding.ts';
import { latestSummaries, type Conversation } from './conversation.ts';
import type { Dismissals } from './dismissals.ts';

/**
 * Kept in the summary's marker. Under a finding's id, the severity at which it was last shown. Under the id, time and
 * reason of an `assay dismiss ID:` comment, the severity that its author saw.
 */
export type Severities = Record<string, Severity>;

function readSeverities(conversation: Conversation): Severities {
  const summaries = [...latestSummaries(conversation).values()];
  return Object.fromEntries([
    // Summaries of earlier versions have no such record, so their threads and required fixes serve.
    ...conversation.threads.flatMap(({ marker }) =>
      marker?.finding ? [[marker.name, marker.finding.severity]] : [],
    ),
    ...summaries.flatMap(({ required }) => required.map(({ id, severity }) => [id, severity])),
    ...summaries.flatMap(({ severities = {} }) => Object.entries(severities)),
  ]) as Severities;
}

/** Drops each dismissal by id whose finding has become more severe since. */
export function dropOutgrownDismissals(
  dismissals: Dismissals,
  findings: readonly Finding[],
  conversation: Conversation,
): { dismissals: Dismissals; severities: Severities } {
  const before = readSeverities(conversation);
  const now: Severities = Object.fromEntries(findings.map(({ id, severity }) => [id, severity]));
  const dismissedAs: Severities = {};
  const [byFinding, notes] = [new Map(dismissals.byFinding), [...dismissals.notes]];
  for (const [id, { who, at, reason }] of dismissals.byFinding) {
    const severity = now[id] ?? before[id];
    if (!severity) continue;
    const key = `${id} ${at} ${reason}`;
    const then = before[key] ?? before[id] ?? severity;
    Object.assign(dismissedAs, { [key]: then, [id]: severity });
    if (rankOf({ severity }) >= rankOf({ severity: then })) continue;
    byFinding.delete(id);
    notes.push(
      `A dismissal by ${who} does not count: the finding ${id} was a ${then} then, and is now ${severity}.`,
    );
  }
  // The keys of findings that are gone come last, since the end is cut when a marker is too long.
  const severities = { ...dismissedAs, ...now, ...before, ...now };
  return { dismissals: { ...dismissals, byFinding, notes }, severities };
}
