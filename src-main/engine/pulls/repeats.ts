import { rankOf, type Finding } from '#contract/finding.ts';
import { haveLikeTitles, overlap } from '../triage/index.ts';
import { latestSummaries, type Conversation, type Thread } from './conversation.ts';
import type { Dismissals } from './dismissals.ts';

const NEARBY_LINES = 20;
const MOST_CANDIDATES = 8;

/** A model may find something one time and miss it the next. A parser or a scanner does not. */
export const isFromModel = ({ source }: { source: string }): boolean =>
  source === 'model' || source.startsWith('agent:');

export interface PossibleRepeat {
  finding: Finding;
  threads: Thread[];
}

/** By a finding's id, the id of the thread that makes the same point. A `failure` leaves some not compared. */
export type RepeatMatcher = (
  candidates: PossibleRepeat[],
) => Promise<{ same: Map<string, number>; failure: string | null }>;

export interface Repeat {
  thread: Thread;
  reason: 'posted' | 'similar';
}

/** An outdated thread is taken to be where it was written. */
function linesBetween({ line, endLine }: Finding, thread: Thread): number {
  const last = thread.endLine ?? thread.originalLine;
  if (line === null || last === null) return 0;
  return Math.max(0, (thread.line ?? last) - (endLine ?? line), line - last);
}

/** The same complaint about lines that were edited, which gives it a new id. */
function isPlainRepeat(finding: Finding, thread: Thread): boolean {
  const earlier = thread.marker?.finding;
  if (earlier?.rule !== finding.rule || earlier.state !== 'open') return false;
  const isSamePlace = thread.isOutdated ? linesBetween(finding, thread) === 0 : overlap(finding, thread);
  return (
    isSamePlace && (isFromModel(finding) ? haveLikeTitles(finding, earlier) : finding.title === earlier.title)
  );
}

const isNoMoreSevere = (finding: Finding, { marker }: Thread): boolean =>
  rankOf(finding) >= rankOf(marker?.finding ?? { severity: 'warning' });

/** A match carries the thread's dismissal over, so it is only for a model's finding that is no more severe. */
function mayInherit(finding: Finding, thread: Thread): boolean {
  return isFromModel(finding) && isNoMoreSevere(finding, thread);
}

/** For each finding that has been raised already, its thread: by id, from a stored match, then by asking a model. */
export async function findRepeats(
  findings: readonly Finding[],
  conversation: Conversation,
  dismissals: Dismissals,
  matcher: RepeatMatcher | null,
): Promise<{ repeats: Map<string, Repeat>; notes: string[] }> {
  const { threads } = conversation;
  const ids = new Set(findings.map(({ id }) => id));
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const byKey = Map.groupBy(threads, ({ marker }) => marker?.name);
  const remembered = new Map(
    [...latestSummaries(conversation).values()].flatMap(({ similar }) => Object.entries(similar)),
  );
  // The review has already told its own findings apart.
  const unclaimed = Map.groupBy(
    threads.filter(({ marker }) => !marker || !ids.has(marker.name)),
    ({ path }) => path,
  );

  const repeats = new Map<string, Repeat>();
  const candidates: PossibleRepeat[] = [];
  for (const finding of findings) {
    const isEligible = (thread: Thread): boolean =>
      !dismissals.byThread.has(thread.id) || mayInherit(finding, thread);
    const nearby = (unclaimed.get(finding.path) ?? [])
      .filter(isEligible)
      .filter(
        (thread) => linesBetween(finding, thread) <= NEARBY_LINES || (thread.isOutdated && thread.marker),
      )
      .sort(
        (a, b) =>
          Number(!a.marker) - Number(!b.marker) || linesBetween(finding, a) - linesBetween(finding, b),
      )
      .slice(0, MOST_CANDIDATES);
    // A finding keeps its id when its severity rises.
    const stillFits = (thread: Thread): boolean =>
      !dismissals.byThread.has(thread.id) || isNoMoreSevere(finding, thread);
    const posted = byKey.get(finding.id)?.find(stillFits);
    const judged = byId.get(remembered.get(finding.id) ?? NaN);
    const recalled = judged && stillFits(judged) ? judged : undefined;
    const thread = posted ?? recalled ?? nearby.find((one) => isPlainRepeat(finding, one));
    if (thread) repeats.set(finding.id, { thread, reason: posted ? 'posted' : 'similar' });
    else if (nearby.length > 0) candidates.push({ finding, threads: nearby });
  }
  if (!matcher || candidates.length === 0) return { repeats, notes: [] };

  const { same, failure } = await matcher(candidates);
  for (const { finding, threads: nearby } of candidates) {
    const thread = nearby.find(({ id }) => id === same.get(finding.id));
    if (thread) repeats.set(finding.id, { thread, reason: 'similar' });
  }
  return {
    repeats,
    notes: failure
      ? [`No model compared the new findings with nearby threads, so one may repeat a point. ${failure}`]
      : [],
  };
}
