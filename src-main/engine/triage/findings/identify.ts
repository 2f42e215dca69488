import type { Finding } from '#contract/finding.ts';
import { hashAnchor, type FindingDraft } from '../../change/index.ts';
import { bySeverityThenPlace } from './likeness.ts';

/** Sorts findings and gives them ids that survive moved lines and rewording. Identical ones are numbered in order. */
export function identifyFindings(drafts: readonly FindingDraft[]): Finding[] {
  const seen = new Map<string, number>();
  return drafts.toSorted(bySeverityThenPlace).map(({ symbol, quote, ...finding }) => {
    const hash = hashAnchor(finding.rule, { path: finding.path, symbol, quote });
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return { id: occurrence === 1 ? hash : `${hash}-${occurrence}`, ...finding };
  });
}
