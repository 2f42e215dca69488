import { agentNameOf, type Comment, type Reply } from '#contract/comment.ts';
import { AssayError } from '#contract/errors.ts';
import type { TriageStep } from '#contract/triage.ts';
import { listSome } from '#contract/wording.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import type { Reviewed, ReviewKey } from '../review-key.ts';
import { TriageLog } from '../triage-log.ts';

type Destination = Comment['sent'][number];

export interface Thread extends Pick<Comment, 'status' | 'replies' | 'sent'> {
  /** The step at which the reviewer last wrote, edited, answered or reopened the comment. */
  lastWrittenStep: number;
  /** Unlike `sent`, this outlasts an edit. */
  wasEverSentToAgent: boolean;
}

const SHORTEST_PREFIX = 4;

/** What has happened to a review's comments since they were written. It needs none of the code. */
export class Threads {
  readonly #db: Database;
  readonly #log: TriageLog;

  constructor(db: Database, review: Reviewed | ReviewKey) {
    this.#db = db;
    this.#log = new TriageLog(db, review);
  }

  /** By comment id. */
  all(): Map<string, Thread> {
    const statuses = this.#log.latest<Pick<Comment, 'status'>>('status');
    const replies = Map.groupBy(this.#log.steps<Reply>('reply'), ({ subject }) => subject);
    const sendings = Map.groupBy(this.#log.steps<{ to: Destination }>('sent'), ({ subject }) => subject);
    const threads = new Map<string, Thread>();
    for (const [id, { step }] of this.#log.latest('comment')) {
      const [status, answers = []] = [statuses.get(id), replies.get(id)];
      const lastWrittenStep = Math.max(
        step,
        status?.state.status === 'open' ? status.step : 0,
        answers.findLast(({ state }) => agentNameOf(state) === null)?.step ?? 0,
      );
      const sent = sendings.get(id)?.filter((sending) => sending.step > lastWrittenStep) ?? [];
      threads.set(id, {
        status: status?.state.status ?? 'open',
        replies: answers.map(({ state }) => state),
        sent: [...new Set(sent.map(({ state }) => state.to))],
        lastWrittenStep,
        wasEverSentToAgent: sendings.get(id)?.some(({ state }) => state.to === 'agent') ?? false,
      });
    }
    return threads;
  }

  setStatus(id: string, status: Comment['status'], who: string): TriageStep {
    const state = { status, who, at: new Date().toISOString() };
    return this.#log.append('status', id, status === 'open' ? 'reopen-comment' : 'resolve-comment', state);
  }

  async reply(id: string, body: string, who: string): Promise<TriageStep> {
    return this.#log.append('reply', id, 'reply', await replyOf(body, who));
  }

  /** Nobody can undo it, and it leaves the comment open or resolved as it was. */
  async replyAsAgent(id: string, body: string, agent: string): Promise<void> {
    this.#log.append('reply', id, 'agent-reply', await replyOf(body, `agent:${agent}`));
  }

  markSent(ids: readonly string[], to: Destination): void {
    const threads = this.all();
    const unsent = ids.filter((id) => threads.get(id)?.sent.includes(to) === false);
    if (unsent.length === 0) return;
    this.#db
      .transaction(() => unsent.forEach((id) => this.#log.append('sent', id, 'send', { to })))
      .immediate();
  }
}

async function replyOf(body: string, who: string): Promise<Reply> {
  if (body.trim() === '')
    throw new AssayError('COMMENT_EMPTY', 'The reply has no text.', {
      hint: 'Write something to reply with.',
    });
  return { who, body: await maskSecrets(body.trimEnd().toWellFormed()), at: new Date().toISOString() };
}

/** Finds a comment on any branch by its id, or by how the id starts. One in the review `near` wins a tie. */
export function findThread(
  db: Database,
  near: ReviewKey,
  wanted: string,
): Pick<Comment, 'id' | 'status'> & { threads: Threads } {
  const sql = `SELECT DISTINCT branch, subject AS id FROM triage_log WHERE repo = @repo AND kind = 'comment'
    AND (subject = @wanted OR length(@wanted) >= ${SHORTEST_PREFIX} AND instr(subject, @wanted) = 1)`;
  const rows = db.prepare(sql).all({ repo: near.repo, wanted }) as { branch: string; id: string }[];
  const found = rows.flatMap(({ branch, id }) => {
    const threads = new Threads(db, { repo: near.repo, branch });
    const status = threads.all().get(id)?.status;
    return status ? { branch, id, status, threads } : [];
  });
  const exact = found.filter(({ id }) => id === wanted);
  const [match, second] = exact.length > 0 ? exact : found;
  const best = second ? exact.find(({ branch }) => branch === near.branch) : match;
  if (best) return best;
  if (second) {
    throw new AssayError(
      'COMMENT_AMBIGUOUS',
      `More than one comment has an id that starts with "${wanted}".`,
      {
        hint:
          exact.length > 0 ? 'Name its branch.' : `Give more of it: ${listSome(found.map(({ id }) => id))}.`,
      },
    );
  }
  throw new AssayError('COMMENT_NOT_FOUND', `This repository has no comment with the id "${wanted}".`, {
    hint: 'It may have been deleted. List the comments to see their ids.',
  });
}
