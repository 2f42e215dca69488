import { rankOf, type Finding } from '#contract/finding.ts';
import type { DroppedFinding } from '#contract/review-details.ts';
import { placeOf } from '#contract/review-wording.ts';
import { haveLikeTitles, overlap } from '../../triage/index.ts';
import { dropped } from './place-claim.ts';

type Unnamed = Omit<Finding, 'id'>;

/** Only plain repeats. Whether two wordings mean one fault is for the refuting pass to say. */
function isRepeat(a: Unnamed, b: Unnamed): boolean {
  return overlap(a, b) && haveLikeTitles(a, b);
}

/** Gives `kept` the duplicate's reviewers and places, and its fix if it lacks one. A static finding is left as it is. */
export function absorb(kept: Unnamed, duplicate: Unnamed): DroppedFinding {
  if (kept.reviewers) {
    const { path, side, line } = duplicate;
    const isElsewhere = !overlap(kept, duplicate);
    const places = [
      ...(kept.alsoAt ?? []),
      ...(isElsewhere && line !== null ? [{ path, side, line }] : []),
      ...(duplicate.alsoAt ?? []),
    ];
    const others = new Map(places.map((place) => [placeOf(place), place]));
    others.delete(placeOf(kept));
    if (others.size > 0) kept.alsoAt = [...others.values()];
    kept.reviewers = [...new Set([...kept.reviewers, ...(duplicate.reviewers ?? [])])];
    if (duplicate.fix && !isElsewhere) kept.fix ??= duplicate.fix;
    if (rankOf(duplicate) <= rankOf(kept)) {
      kept.severity = duplicate.severity;
      if (!duplicate.aside) delete kept.aside;
    }
  }
  // An outside agent reads this, and a static finding's title can quote a file that is kept from models.
  const original =
    kept.source === 'static' ? `the ${kept.rule} finding at ${placeOf(kept)}` : `"${kept.title}"`;
  return dropped(duplicate, 'duplicate', `It repeats ${original}.`);
}

/** Of each set of repeats the most severe stays. `known` findings are never dropped. */
export function mergeRepeats<Draft extends Unnamed>(
  drafts: readonly Draft[],
  known: readonly Unnamed[],
): { kept: Draft[]; dropped: DroppedFinding[] } {
  const kept: Draft[] = [];
  const repeats: DroppedFinding[] = [];
  for (const draft of drafts.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const original = [...known, ...kept].find(
      (other) => isRepeat(other, draft) && (other.reviewers !== undefined || rankOf(other) <= rankOf(draft)),
    );
    if (original) repeats.push(absorb(original, draft));
    else kept.push(draft);
  }
  return { kept, dropped: repeats };
}
