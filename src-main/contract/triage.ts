import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { sideSchema } from './change.ts';
import { REVIEW_DECISIONS, type Comment, type FinishedReview, type ReviewDecision } from './comment.ts';
import { findingSchema, SEVERITIES, wordingSchema, type Dismissal, type Finding } from './finding.ts';
import type { Range } from './range.ts';
import { inRepo } from './repo.ts';
import { reviewTargetSchema } from './review-run.ts';
import type { ReviewResult } from './review.ts';

/** One step in a branch's log. */
export interface TriageStep {
  id: number;
  action:
    | 'accept'
    | 'dismiss'
    | 'edit'
    | 'reopen'
    | 'dismiss-group'
    | 'reopen-group'
    | 'mute'
    | 'unmute'
    | 'comment'
    | 'edit-comment'
    | 'delete-comment'
    | 'reply'
    | 'resolve-comment'
    | 'reopen-comment'
    | ReviewDecision
    | 'withdraw';
}

/** An agent's wish for a review. It waits until the person sends comments or finishes. */
export interface ReviewRequest {
  /** The work tree that the agent is in. */
  root: string;
  branch: string;
  range: Range;
  /** The agent's own name for itself, and its own words. */
  agent: string;
  message: string;
  /** ISO 8601. */
  at: string;
  /** The code differs from that on which the person last sent comments or finished. */
  isFollowUp: boolean;
  /** `new`: no window has shown it. `wanted`: the person chose to open it, and its repository's window is to do so. */
  state: 'new' | 'shown' | 'wanted';
}

export interface TriageState {
  /** By path, then by line. */
  comments: Comment[];
  /** Typed and not yet saved, and not masked. One with a comment's id is an edit of that comment. */
  drafts: Comment[];
  finished: FinishedReview | null;
  request: ReviewRequest | null;
}

const exportFormatSchema = z.enum(['markdown', 'patch', 'prompt']);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

export interface Exported {
  text: string;
  /** How many findings, comments and failed gates it holds. With none, a patch has nothing to apply. */
  included: number;
  /** Those that a patch could not put in the code. It lists them at its top. */
  leftOut: number;
}

export const textSchema = z.string().max(60_000);

const commentSchema = z.object({
  /** Chosen by the caller, so that saving twice makes one comment. */
  id: z.string().min(1).max(100),
  body: textSchema,
  severity: z.enum(SEVERITIES).default('suggestion'),
  /** Lines to put in place of the comment's own, on the tip. Empty deletes them. */
  suggestion: textSchema.optional(),
  /** Counts only for a new id. `path` is the name at the tip, and null lines mean the whole file. */
  place: findingSchema.pick({ path: true, line: true, endLine: true }).extend({ side: sideSchema }),
});
export type CommentInput = z.infer<typeof commentSchema>;

const decisionSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('accept') }),
  z.object({ action: z.literal('dismiss'), reason: textSchema }),
  z.object({ action: z.literal('edit'), wording: wordingSchema }),
  /** Takes back an acceptance or a dismissal. An edit stays. */
  z.object({ action: z.literal('reopen') }),
]);
export type Decision = z.infer<typeof decisionSchema>;

const muteScopeSchema = z.object({
  rule: z.string().min(1).max(200),
  /** A file, a folder with a `/` at its end, or nothing for the whole repository. */
  path: z.string().max(4096),
});
export type MuteScope = z.infer<typeof muteScopeSchema>;

/** A rule whose findings are dismissed as they are found, on every branch. */
export type Mute = MuteScope & Pick<Dismissal, 'who' | 'at'>;

/** A model's `rule` is only a subject, such as security, which is too broad to mute. */
export const canBeMuted = ({ source }: Finding): boolean =>
  source === 'static' || source.startsWith('scanner:');

export const muteScopeWords = (path: string): string => (path === '' ? 'this repository' : path);

const inTarget = z.object({ target: reviewTargetSchema });
/** A comment on any branch. `id` may be just its start, and `branch` is for an id that two branches have. */
const commentRefSchema = inRepo.extend({ id: z.string(), branch: z.string().optional() });
type CommentStatus = Pick<Comment, 'id' | 'status'>;

/**
 * Kept for each repository and branch, under any of the branch's names. Decisions are not listed here: every review result comes with them
 * applied, as its `dismissed` and as each finding's `accepted` and `original`.
 */
export const triageContract = {
  list: oc.input(inTarget).output(type<TriageState>()),
  /** Yields at once, and again after each step that any process takes on the branch. */
  watch: oc.input(inTarget).output(eventIterator(type<{ revision: number }>())),
  /** `finding` is from a review of the target's code. */
  decide: oc
    .input(inTarget.extend({ finding: findingSchema, decision: decisionSchema }))
    .output(type<TriageStep>()),
  /**
   * Dismisses, in one step, every finding with this cause that is no more severe than `severity`, including those
   * that later reviews of the branch add. A null `reason` reopens them all.
   */
  decideGroup: oc
    .input(
      inTarget.extend({ cause: z.string(), severity: z.enum(SEVERITIES), reason: textSchema.nullable() }),
    )
    .output(type<TriageStep>()),
  /** Those of the target's repository, oldest first. */
  mutes: oc.input(inTarget).output(type<Mute[]>()),
  mute: oc.input(inTarget.extend(muteScopeSchema.shape)).output(type<TriageStep>()),
  unmute: oc.input(inTarget.extend(muteScopeSchema.shape)).output(type<TriageStep>()),
  /** Adds or rewords a comment, and discards its draft. */
  saveComment: oc.input(inTarget.extend({ comment: commentSchema })).output(type<TriageStep>()),
  deleteComment: oc.input(inTarget.extend({ id: z.string() })).output(type<TriageStep>()),
  reply: oc
    .input(commentRefSchema.extend({ body: textSchema }))
    .output(type<CommentStatus & { step: TriageStep }>()),
  replyAsAgent: oc
    .input(commentRefSchema.extend({ body: textSchema, agent: z.string().min(1).max(80) }))
    .output(type<CommentStatus>()),
  setStatus: oc
    .input(commentRefSchema.extend({ status: z.enum(['open', 'resolved']) }))
    .output(type<CommentStatus & { step: TriageStep }>()),
  /** Records the person's decision on the target's code, and answers an agent's request. Null withdraws it. */
  finish: oc
    .input(inTarget.extend({ decision: z.enum(REVIEW_DECISIONS).nullable(), note: textSchema.default('') }))
    .output(type<TriageStep>()),
  saveDraft: oc.input(inTarget.extend({ comment: commentSchema })),
  discardDraft: oc.input(inTarget.extend({ id: z.string() })),
  /** Takes back `step`, by default the last one that is not undone, and returns it. Null with nothing to take back. */
  undo: oc.input(inTarget.extend({ step: z.int().optional() })).output(type<TriageStep | null>()),
  /** Repeats an undone step, as a new step. Null if the branch has no such step. */
  redo: oc.input(inTarget.extend({ step: z.int() })).output(type<TriageStep | null>()),
  /** `result` is a review of the target's code. It goes out with the current decisions and comments, and no drafts. */
  export: oc
    .input(inTarget.extend({ result: z.custom<ReviewResult>(), format: exportFormatSchema }))
    .output(type<Exported>()),
};
