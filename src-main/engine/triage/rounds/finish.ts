import type { FinishedReview, ReviewDecision } from '#contract/comment.ts';
import type { TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { Threads } from '../comments/threads.ts';
import { followBranch } from '../following/follow-branch.ts';
import type { ReviewKey } from '../review-key.ts';
import { TriageLog } from '../triage-log.ts';
import { ReviewRequests } from './requests.ts';

/** The version is the tip's tree, so a decision on uncommitted work holds for the commit that is made of it. */
type Stored = Omit<FinishedReview, 'isCurrent'> & { tree: string };

const lastFinish = (log: TriageLog): Stored | undefined => log.states<Stored>('finish').get('review');

/** Records the person's decision on this version of the code, or with null withdraws it. */
export async function recordFinish(
  db: Database,
  change: Change,
  { decision, note, who }: { decision: ReviewDecision | null; note: string; who: string },
): Promise<TriageStep> {
  await followBranch(db, change);
  const log = new TriageLog(db, change);
  if (decision === null) return log.append('finish', 'review', 'withdraw', null);
  const at = new Date().toISOString();
  const state: Stored = { decision, note: await maskSecrets(note.trim()), who, at, tree: change.tip.tree };
  const record = db.transaction(() => {
    new ReviewRequests(db).answer(log.key);
    return log.append('finish', 'review', decision, state);
  });
  return record.immediate();
}

export function findFinish(db: Database, change: Change): FinishedReview | null {
  const stored = lastFinish(new TriageLog(db, change));
  if (!stored) return null;
  const { tree, ...finished } = stored;
  return { ...finished, isCurrent: tree === change.tip.tree };
}

/** What can be said of a review without reading its repository. `tree` is the tip that was decided on. */
export function summariseThreads(
  db: Database,
  key: ReviewKey,
): { openComments: number; decision: Pick<Stored, 'decision' | 'tree'> | null } {
  const threads = [...new Threads(db, key).all().values()];
  const finish = lastFinish(new TriageLog(db, key));
  return {
    openComments: threads.filter(({ status }) => status === 'open').length,
    decision: finish ? { decision: finish.decision, tree: finish.tree } : null,
  };
}
