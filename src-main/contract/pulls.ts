import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inChange, type Side } from './change.ts';
import type { Severity } from './finding.ts';
import type { ForgeAccess, ForgeWords, HostAccess } from './forges.ts';
import type { Range } from './range.ts';
import { inRepo } from './repo.ts';
import { reviewOptionsSchema, type ReviewEvent } from './review-run.ts';
import type { ReviewResult } from './review.ts';

/** `pull` is a number, as "12", "#12" or "!12", or a URL. Once it is open, pass its `url`. */
const inPull = inRepo.extend({ pull: z.string() });

/** What a fetched pull request's change calls its branch. Two repositories' #12 must not share comments. */
export function pullBranch(
  number: number,
  place: { owner: string; name: string; isForeign?: boolean },
): string {
  const repository = `${place.owner}-${place.name}`.toLowerCase().replace(/[./]/g, '-');
  return place.isForeign ? `pull/${number}@${repository}` : `pull/${number}`;
}

/** What to call a change's branch on screen: a pull request's goes by its number. */
export function branchLabel(branch: string, sign = '#'): string {
  const number = pullNumberOf(branch);
  return number === null ? branch : `${sign}${number}`;
}

export function pullNumberOf(branch: string): number | null {
  return Number(/^pull\/(\d+)(@[\w-]+)?$/.exec(branch)?.[1]) || null;
}

export interface PullSummary {
  forge: ForgeWords;
  number: number;
  url: string;
  /** Untrusted, like all text from a forge. */
  title: string;
  author: string;
  isDraft: boolean;
  isFork: boolean;
  /** `OWNER:BRANCH` for a fork. */
  headRef: string;
  baseRef: string;
  head: string;
  /** ISO 8601. */
  updatedAt: string;
  /** Those who were asked for a review, and have not given it yet. Gitea lists those who have, too. */
  requestedReviewers: string[];
}

/** A CI job or a commit status. */
export interface Check {
  name: string;
  state: 'passed' | 'failed' | 'running';
  url: string | null;
}

/** The worst state of any check. Null with none, or where the token may not read them. */
export type CiState = Check['state'] | null;

export interface PullStatus {
  ci: CiState;
  /** Without Assay's own status. */
  checks: Check[];
  /** Each person's last word, or `requested` while they are asked for another. */
  reviewers: { name: string; state: PullReviewEvent | 'requested' }[];
}

export type AwaitingPull = PullSummary & { ci: CiState };

export interface PullRequest extends PullSummary {
  /** `OWNER/NAME`. With subgroups the owner is a path. */
  repository: string;
  state: 'open' | 'closed' | 'merged';
  /** Markdown. */
  description: string;
  /** The base branch's commit. The change starts at its merge base with `head`. */
  base: string;
}

export interface FetchedPull {
  pull: PullRequest;
  /** For `change.start` or `review.run`. The change's branch is then named `pull/NUMBER`. */
  range: Range;
  /** The description and the issues that it closes. Pass them on as a review's `requirements`. */
  requirements: { path: string; title: string; text: string }[];
  /** Such as a linked issue that could not be read. */
  notes: string[];
}

export interface ThreadComment {
  id: number;
  author: string;
  /** Markdown, without Assay's hidden markers. */
  body: string;
  createdAt: string;
  url: string;
}

export interface PullThread {
  /** The id of its first comment. */
  id: number;
  path: string;
  side: Side;
  /** At the pull request's present head. Both are null for a whole file, and when outdated. */
  line: number | null;
  endLine: number | null;
  isOutdated: boolean;
  isResolved: boolean;
  /** The token may resolve it, or reopen it if it is resolved. */
  canResolve: boolean;
  /** The finding or the reviewer's comment that Assay posted it for. */
  key: string | null;
  comments: ThreadComment[];
}

export const REVIEW_EVENTS = ['comment', 'approve', 'request-changes'] as const;
export type PullReviewEvent = (typeof REVIEW_EVENTS)[number];

/** Lines that lie inside one hunk of the forge's own patch. */
export interface CommentAnchor {
  path: string;
  side: Side;
  line: number;
  endLine: number;
}

interface PlanItem {
  /** The id of a finding, or of a comment that the reviewer wrote. */
  key: string;
  origin: 'finding' | 'reviewer';
  /** Null for the reviewer's own, whose text names it. */
  severity: Severity | null;
  title: string;
  path: string;
  side: Side;
  line: number | null;
}

export interface PlannedComment extends PlanItem {
  /** Markdown, ready to edit. Assay adds its hidden marker when it posts. */
  body: string;
  /** Null outside the diff: a finding then goes in the summary, and the reviewer's comment in the review's text. */
  anchor: CommentAnchor | null;
  /** For a comment that was edited after it was posted: where it is. A thread's is changed in place, and has no anchor. */
  replaces?: { url: string; threadId: number | null };
  /** The reviewer's own, not posted yet, that a coding agent was given. It may have been meant for the agent alone. */
  wasSentToAgent?: true;
}

export interface RepeatedComment extends PlanItem {
  /** `posted`: its fingerprint is there. `similar`: a model judged that a thread makes the same point. */
  reason: 'posted' | 'similar';
  url: string;
}

/** A thread of Assay's whose finding has gone or come back. `unreported`: not found again, though its code is unchanged. */
export interface ThreadMark {
  threadId: number;
  path: string;
  title: string;
  url: string;
  state: 'fixed' | 'unreported' | 'open';
}

export interface PlannedSummary {
  /** "Assay", or a rule's name. */
  name: string;
  action: 'create' | 'update';
  /** Markdown, as it reads if no comment is edited or dropped. */
  body: string;
}

export interface CommitStatus {
  state: 'success' | 'pending' | 'failure' | 'error';
  description: string;
}

interface RequiredFix {
  id: string;
  source: string;
  severity: Severity;
  title: string;
  path: string;
  /** The commit at which it was last found. */
  commit: string;
}

/** All that posting would do. */
export interface PostPlan {
  pull: PullRequest;
  /** With the pull request's dismissals and held fixes, so it may differ from the stored one. Null with no run. */
  result: ReviewResult | null;
  /** Who would post. Null with no token. */
  viewer: string | null;
  /** Most forges let an author only comment on their own pull request. */
  events: PullReviewEvent[];
  comments: PlannedComment[];
  /** How many more `allComments` would post or update. */
  withheldComments: number;
  repeats: RepeatedComment[];
  marks: ThreadMark[];
  summaries: PlannedSummary[];
  /** From earlier runs, and not cleared by this one. They hold the merge. */
  heldFixes: RequiredFix[];
  /** Null where the status is left as it is. */
  status: CommitStatus | null;
  /** It merges only if it is on and there is no obstacle. Obstacles are sentences. */
  autoMerge: { isOn: boolean; obstacles: string[] };
  notes: string[];
}

export type MergeOutcome =
  { kind: 'off' } | { kind: 'refused'; reasons: string[] } | { kind: 'merged'; commit: string };

export interface PostOutcome {
  /** As it was carried out. */
  plan: PostPlan;
  /** Null where there was nothing new to say. */
  reviewUrl: string | null;
  /** The same message and decision were posted on this commit before, as by a try whose connection was lost. */
  wasPostedBefore: boolean;
  inlineComments: number;
  summaryUrls: string[];
  merge: MergeOutcome;
}

/** The `pullRequest` field of `assay review --pr --format json`. */
export interface PullReport
  extends Omit<PostPlan, 'pull' | 'result' | 'viewer' | 'events'>, Pick<PullSummary, 'number' | 'url'> {
  /** Null without `--post`. */
  posted: Pick<PostOutcome, 'reviewUrl' | 'summaryUrls' | 'merge'> | null;
}

const previewSchema = inPull.extend({
  /** A stored run of the whole pull request. Null posts only the reviewer's own comments: no summary, no status. */
  runId: z.string().nullable(),
  /** The commit that the reviewer read. By default, the run's. */
  head: z.string().optional(),
  /** In place of the setting `autoMerge`. */
  autoMerge: z.boolean().optional(),
  /** Adds the reviewer's comments that may be private: those of a linked branch, and those sent to a coding agent. */
  allComments: z.boolean().optional(),
});
export type PreviewRequest = z.infer<typeof previewSchema>;

const postSchema = previewSchema.extend({
  event: z.enum(REVIEW_EVENTS).optional(),
  /** The reviewer's own words, at the top of the review. */
  message: z.string().optional(),
  /** The plan's comments that were kept, as edited. Left out, all are posted as planned. */
  comments: z.array(z.object({ key: z.string(), body: z.string() })).optional(),
});
export type PostRequest = z.infer<typeof postSchema>;

const pullRunSchema = inPull.extend({
  /** The pull request's own requirements are added. */
  options: reviewOptionsSchema,
  /** False previews. */
  post: z.boolean(),
  autoMerge: previewSchema.shape.autoMerge,
  allComments: previewSchema.shape.allComments,
  /** When this CI run has no secrets and a read-only token. It then falls back to static checks and a preview. */
  restricted: z.enum(['always', 'if-fork']).optional(),
});
export type PullRunRequest = z.infer<typeof pullRunSchema>;

export type PullRunEvent =
  | ({ type: 'fetched' } & FetchedPull)
  | { type: 'fallback'; to: 'static' | 'preview' }
  /** The `result` among these is never `mergeReady`: the pull request may still require an earlier fix. */
  | ReviewEvent
  /** The last, unless posting fails. `result` has the pull request's dismissals and held fixes. */
  | { type: 'finished'; result: ReviewResult; report: PullReport };

const inThread = inPull.extend({ threadId: z.int() });

export const pullsContract = {
  /** github.com, or the host of `GITHUB_API_URL`, then the setting `githubEnterpriseUrls`. Sends nothing. */
  hosts: oc.output(type<HostAccess[]>()),
  /** Every kind of forge, with the hosts that may be given a token. Sends nothing. */
  forges: oc.output(type<ForgeAccess[]>()),
  /** After `GITHUB_HOST_UNTRUSTED`, the web address to ask about. Null where there is none. Sends nothing. */
  unknownHost: oc.input(inRepo.extend({ pull: z.string().optional() })).output(type<string | null>()),
  /** Null removes the stored one. */
  setToken: oc.input(z.object({ host: z.string(), token: z.string().nullable() })).output(type<HostAccess>()),
  /** Null where no remote is on one of those hosts. Sends nothing. */
  repository: oc
    .input(inRepo)
    .output(type<(HostAccess & { forge: ForgeWords; repository: string }) | null>()),
  /** The open ones, last updated first. */
  list: oc.input(inRepo).output(type<PullSummary[]>()),
  /** Those that ask the user, or a team of theirs, for a review. Empty, and nothing is sent, with no forge or no token. */
  awaiting: oc.input(inRepo).output(type<AwaitingPull[]>()),
  /**
   * The open pull request that comes from a branch. From then on the two share comments and viewed marks. Null, and nothing
   * is sent, with no forge or no token.
   */
  ofBranch: oc.input(inRepo.extend({ branch: z.string() })).output(type<PullRequest | null>()),
  status: oc.input(inPull).output(type<PullStatus>()),
  /** Brings the head and its merge base into the repository. No branch moves. `toPost` fails early where posting would. */
  fetch: oc.input(inPull.extend({ toPost: z.boolean().optional() })).output(type<FetchedPull>()),
  /** Null for a change that is not a pull request. */
  ofChange: oc.input(inChange).output(type<FetchedPull | null>()),
  threads: oc.input(inPull).output(type<PullThread[]>()),
  /**
   * Safe to retry: the same reply from this account is not posted again if it is newer than `after`, the id of the
   * last comment that the caller had seen at its first try. Without `after`, if it is the thread's last comment.
   */
  reply: oc
    .input(inThread.extend({ body: z.string(), after: z.int().optional() }))
    .output(type<ThreadComment>()),
  resolve: oc.input(inThread.extend({ isResolved: z.boolean() })),
  /** Writes nothing. Fails with `PULL_HEAD_MOVED` if the head is no longer what was reviewed. */
  preview: oc.input(previewSchema).output(type<PostPlan>()),
  /**
   * Plans afresh and posts, so after any failure calling it again finishes the job with no duplicate. Fails with
   * `GITHUB_READ_ONLY` for a token that cannot write, as a fork's in Actions, and with `PULL_CLOSED`.
   */
  post: oc.input(postSchema).output(type<PostOutcome>()),
  /** Fetches, reviews, posts or previews, and notifies. */
  review: oc.input(pullRunSchema).output(eventIterator(type<PullRunEvent>())),
  /** A sentence each time that a call above waits out a rate limit. */
  waits: oc.output(eventIterator(type<string>())),
};
