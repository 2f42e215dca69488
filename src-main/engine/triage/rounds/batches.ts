import { isOwnComment, type Comment, type FinishedReview } from '#contract/comment.ts';
import type { Finding } from '#contract/finding.ts';
import type { Change } from '../../change/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { Comments } from '../comments/comments.ts';
import { Threads } from '../comments/threads.ts';
import type { Reviewed } from '../review-key.ts';
import { TriageLog } from '../triage-log.ts';
import { findFinish } from './finish.ts';
import { ReviewRequests } from './requests.ts';

/** What an agent is to work through. It never holds a resolved comment. */
export interface Batch {
  /** The reviewer's own, then the findings that they chose. */
  comments: Comment[];
  note: string;
  finished: FinishedReview | null;
  /** The agent has asked for a review, and the person has not answered yet. */
  isAwaited: boolean;
}

const ownFirst = (comments: readonly Comment[]): Comment[] =>
  comments.toSorted((a, b) => Number(isOwnComment(b)) - Number(isOwnComment(a)));

/** The last time that the person sent a batch or finished, and the tip's tree then. */
export function findLastAnswer(db: Database, review: Reviewed): { step: number; tree?: string } | undefined {
  const log = new TriageLog(db, review);
  const answers = [
    ...log.steps<{ tree: string } | null>('batch'),
    ...log.steps<{ tree: string } | null>('finish'),
  ];
  const last = answers.toSorted((a, b) => a.step - b.step).at(-1);
  return last && { step: last.step, tree: last.state?.tree };
}

/** The notes of the batches that no agent had received by `step`, oldest first. */
function unreadNotes(log: TriageLog, step: number): string[] {
  const received = log.steps('received').findLast((one) => one.step < step)?.step ?? 0;
  const batches = log.steps<{ note: string }>('batch').filter((batch) => batch.step > received);
  return batches.map(({ state }) => state.note);
}

const joinNotes = (notes: readonly string[]): string => [...new Set(notes)].filter(Boolean).join('\n\n');

/** Whether the person has sent a batch or finished since an agent last received one. */
export function hasUnreadAnswer(db: Database, review: Reviewed): boolean {
  const received = new TriageLog(db, review).steps('received').at(-1)?.step ?? 0;
  return (findLastAnswer(db, review)?.step ?? 0) > received;
}

/** Records that an agent has the batch, so that its notes do not come with the next one too. */
export function markReceived(db: Database, change: Change, { comments, isAwaited }: Batch): void {
  const log = new TriageLog(db, change);
  new Threads(db, change).markSent(
    comments.map(({ id }) => id),
    'agent',
  );
  if (!isAwaited && hasUnreadAnswer(db, change)) log.append('received', 'review', 'send', null);
}

/** `send` stores all of it or none, and says whether an agent's request was waiting for it. */
export async function prepareBatch(
  db: Database,
  change: Change,
  { findings, note, who }: { findings: readonly Finding[]; note: string; who: string },
): Promise<{ batch: Batch; send(): boolean }> {
  const comments = new Comments(db, change);
  const open = await comments.listOpen();
  const unsent = findings.filter(({ id }) => !open.some(({ findingId }) => findingId === id));
  const chosen = await comments.fromFindings(unsent, who);
  const [log, ownNote] = [new TriageLog(db, change), await maskSecrets(note.trim())];
  const batch: Batch = {
    comments: ownFirst([...open, ...chosen.comments]),
    note: joinNotes([...unreadNotes(log, Infinity), ownNote]),
    finished: findFinish(db, change),
    isAwaited: false,
  };
  const send = db.transaction(() => {
    chosen.store();
    new Threads(db, change).markSent(
      batch.comments.map(({ id }) => id),
      'agent',
    );
    log.append('batch', 'review', 'send', { note: ownNote, tree: change.tip.tree });
    return new ReviewRequests(db).answer(log.key);
  });
  return { batch, send: () => send.immediate() };
}

/** The open comments. While the agent's request waits, what the person has written since is theirs to send. */
export async function readBatch(db: Database, change: Change): Promise<Batch> {
  const log = new TriageLog(db, change);
  const comments = new Comments(db, change);
  // Placing the comments takes time, in which the person may send a batch or resolve one.
  let [revision, open] = [log.revision(), await comments.listOpen()];
  while (revision !== log.revision()) [revision, open] = [log.revision(), await comments.listOpen()];
  const request = new ReviewRequests(db).find(log.key);
  const threads = new Threads(db, change).all();
  const isReleased = ({ id }: Comment): boolean =>
    !request || (threads.get(id)?.lastWrittenStep ?? Infinity) <= request.step;
  return {
    comments: ownFirst(open.filter(isReleased)),
    note: request ? '' : joinNotes(unreadNotes(log, findLastAnswer(db, change)?.step ?? 0)),
    finished: findFinish(db, change),
    isAwaited: request !== null,
  };
}
