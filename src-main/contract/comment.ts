import type { Finding } from './finding.ts';

export interface Reply {
  /** A person's name, or `agent:NAME`. An agent chooses its own name, and its text is not to be trusted. */
  who: string;
  body: string;
  /** ISO 8601. */
  at: string;
}

/** What stands where a comment's code was. The lines are null where the comment is on a whole file. */
export interface ChangedCode extends Pick<Finding, 'line' | 'endLine'> {
  /** Masked. Empty where the code was deleted, and the lines are then those of the code beside the gap. */
  code: string | null;
}

/**
 * What the reviewer wrote, on the lines that hold its code now. `rule` is `comment`, `source` is `person:NAME`,
 * `title` is empty and `code` is the quote. Secrets in it are masked. It never alters a verdict.
 */
export interface Comment extends Finding {
  /** Its code is gone. It then has no lines, and its file may be gone too. */
  outdated: boolean;
  status: 'open' | 'resolved';
  /** Oldest first. */
  replies: Reply[];
  /** Where it has gone since the reviewer last added to it: to a coding agent, or to a pull request. */
  sent: ('agent' | 'pull')[];
  /** Only where the code under it has changed since it was written, and its file is still there. */
  changed?: ChangedCode;
  /** Lines to put in place of `code`, each ended. `fix` is the same as an edit, for as long as `code` is unchanged. */
  suggestion?: string;
  /** The file that `code` was quoted from, where that is no longer `path`. */
  formerPath?: string;
  /** Only on a finding that the reviewer sent to an agent. It keeps that finding's rule, source and words. */
  findingId?: string;
}

export const isOwnComment = ({ source }: Finding): boolean => source.startsWith('person:');

export const isOpen = ({ status }: Comment): boolean => status === 'open';

/** Null for a person. */
export const agentNameOf = ({ who }: Reply): string | null =>
  who.startsWith('agent:') ? who.slice('agent:'.length) : null;

/** "Reviewer" or "codex (agent)". */
export function replierWords(reply: Reply): string {
  const agent = agentNameOf(reply);
  return agent === null ? reply.who : `${agent} (agent)`;
}

/** The comment on the lines that hold its code, or else on those that replaced it. */
export function atPresentLines(comment: Comment): Comment {
  const { changed } = comment;
  return changed ? { ...comment, line: changed.line, endLine: changed.endLine } : comment;
}

export const REVIEW_DECISIONS = ['approve', 'request-changes'] as const;
export type ReviewDecision = (typeof REVIEW_DECISIONS)[number];

/** How the person last finished their review. */
export interface FinishedReview {
  decision: ReviewDecision;
  note: string;
  who: string;
  /** ISO 8601. */
  at: string;
  /** False once the code has changed. */
  isCurrent: boolean;
}

/** "Approved by Reviewer", or "Changes requested by Reviewer, on an earlier version". */
export function finishedWords({ decision, who, isCurrent }: FinishedReview): string {
  const what = decision === 'approve' ? 'Approved' : 'Changes requested';
  return `${what} by ${who}${isCurrent ? '' : ', on an earlier version'}`;
}
