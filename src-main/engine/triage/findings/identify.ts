import type { Finding } from '#contract/finding.ts';
import { hashAnchor, type FindingDraft } from '../../change/index.ts';
import { bySeverityThenPlace } from './likeness.ts';

function withHashedId({ symbol, quote, ...finding }: FindingDraft): Finding {
  return { id: hashAnchor(finding.rule, { path: finding.path, symbol, quote }), ...finding };
}

/**
 * Sorts findings and gives them ids that survive moved lines and rewording. Identical ones are numbered in order.
 * One that was cached has its anchor's hash as its id already.
 */
export function identifyFindings(drafts: readonly (FindingDraft | Finding)[]): Finding[] {
  const seen = new Map<string, number>();
  return drafts.toSorted(bySeverityThenPlace).map((draft) => {
    const { id: hash, ...finding } = 'id' in draft ? draft : withHashedId(draft);
    const occurrence = (seen.get(hash) ?? 0) + 1;
    seen.set(hash, occurrence);
    return { id: occurrence === 1 ? hash : `${hash}-${occurrence}`, ...finding };
  });
}
