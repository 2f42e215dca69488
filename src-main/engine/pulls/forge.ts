import type {
  Check,
  CommentAnchor,
  CommitStatus,
  PullRequest,
  PullReviewEvent,
  PullSummary,
  PullThread,
  ThreadComment,
} from '#contract/pulls.ts';
import type { Patches } from './anchors.ts';
import type { MergeMethod } from './auto-merge-setting.ts';
import type { Host, HostKind } from './hosts/host.ts';
import type { ExplainFailure } from './transport/failures.ts';
import type { Transport } from './transport/transport.ts';

// All that the flow knows of a forge. A forge translates requests and answers, and decides nothing.

/** A comment as it was posted, with its marker. Ids rise with time. `isByOwner`: its author owns the repository. */
export type PostedComment = ThreadComment & { isByOwner?: boolean };

export interface PostedThread extends Omit<PullThread, 'comments' | 'key'> {
  /** The forge's own id for the thread, where that is not its first comment's. Null where the token may not read it. */
  handle: string | null;
  /** Its line when it was written. */
  originalLine: number | null;
  comments: [PostedComment, ...PostedComment[]];
}

export interface PostedReview extends PostedComment {
  /** `dismissed`: a decision that no longer counts. */
  state: PullReviewEvent | 'dismissed';
}

export interface LineComment {
  anchor: CommentAnchor;
  body: string;
}

export type MergeAnswer =
  { kind: 'merged'; commit: string } | { kind: 'moved' } | { kind: 'refused'; reason: string };

export interface PullReads {
  /** The open ones, last updated first. `from` only spares requests: others may be listed too. */
  listPulls(from?: { owner: string; branch: string }): Promise<PullSummary[]>;
  getPull(number: number): Promise<PullRequest>;
  /** The hunks of the forge's own diff, which decide where a comment can go. */
  readPatches(pull: PullRequest): Promise<Patches>;
  /** Jobs and commit statuses of the head, each in its latest state. */
  readChecks(pull: PullSummary): Promise<Check[]>;
  /** For a forge that cannot tell a status from CI: whether a success would count as CI that has not run. */
  wouldStatusReplaceCi?(pull: PullSummary, name: string): Promise<boolean>;
  /** For a forge whose summaries list more people than are still asked. */
  readRequestedReviewers?(number: number): Promise<string[]>;
  /**
   * Of what `listPulls` gave, those that ask a team of the token's account for a review. Those that ask it by name may
   * be among them. Left out where no team can be asked.
   */
  findTeamRequests?(pulls: readonly PullSummary[]): Promise<PullSummary[]>;
  /** The issues that it closes, as `OWNER/NAME#NUMBER`. The flow reads those in its description by itself. */
  readLinkedIssues?(number: number): Promise<string[]>;
  readIssue(number: number): Promise<{ title: string; body: string }>;
}

/** Lists are whole, and oldest first. */
export interface ConversationReads {
  /** Whose token this is. Called only with a token. */
  readViewer(): Promise<string>;
  /** Whether the comment's author may push. Null where the forge will not say. */
  canWrite(comment: PostedComment): Promise<boolean | null>;
  /** Threads on files, with their lines at the present head. */
  readThreads(number: number): Promise<PostedThread[]>;
  /** Comments on the pull request as a whole. */
  readNotes(number: number): Promise<PostedComment[]>;
  /** Each text that `createReview` posted, and everyone's approvals and requests for changes. */
  readReviews(number: number): Promise<PostedReview[]>;
}

export interface ForgeWrites {
  /** Returns the review's URL. After a failure, whatever the reads above do not show is sent again. */
  createReview(
    pull: PullRequest,
    event: PullReviewEvent,
    body: string,
    comments: readonly LineComment[],
  ): Promise<string>;
  /** Whether `createReview` failed over where a comment was placed, and posted nothing. */
  isAnchorFault(error: unknown): boolean;
  /** Replaces the text of the thread's first comment. */
  editThread(number: number, thread: PostedThread, body: string): Promise<void>;
  createReply(number: number, thread: PostedThread, body: string): Promise<PostedComment>;
  /** Left out by a forge whose API cannot resolve a thread. */
  setResolved?(number: number, thread: PostedThread, isResolved: boolean): Promise<void>;
  /** Returns its URL. */
  createNote(number: number, body: string): Promise<string>;
  editNote(number: number, id: number, body: string): Promise<void>;
  setStatus(pull: PullRequest, status: CommitStatus & { name: string; url?: string }): Promise<void>;
  /** The forge itself must check that the head is still `pull.head`. */
  merge(pull: PullRequest, method: MergeMethod): Promise<MergeAnswer>;
}

/** One repository's API, as a plain object. Every failure is an `AssayError` from the transport. */
type ForgeApi = PullReads & ConversationReads & ForgeWrites;

/** What a forge cannot do, and what the flow does in its place. */
export type Limit =
  /** A comment goes on its last line, and names the others. */
  | 'ranges'
  /** The review's text says so, and `createReview` takes back an earlier approval. */
  | 'request-changes'
  /** An author is offered only a comment on their own pull request. */
  | 'decide-on-own'
  /** With no token the conversation is taken as empty, and a note says so. */
  | 'anonymous-comments'
  /** It would keep a pipeline from ever finishing. The status is set as canceled, and a note says so. */
  | 'pending-status';

export interface ForgeKind extends HostKind {
  cannot: readonly Limit[];
  /** The servers that may be given a token: those it knows, the environment's, and `urls` from the user's settings. */
  listHosts(urls: readonly string[], env: NodeJS.ProcessEnv): Host[];
  /** The ref at which the server keeps a pull request's head. */
  headRef(number: number): string;
  /** The user name that git sends with a token. */
  gitUser: string;
  /** The account of the repository's own CI, whose markers are trusted although it is no member. */
  ciAccount?: string;
  /** What follows the repository's URL to show a file at a commit. `path` is already escaped. */
  filePath(commit: string, path: string, lines: { line: number; endLine: number } | null): string;
  /**
   * What follows the fence of a suggestion that replaces so many lines. It starts with `suggestion`, and has no space.
   * Left out where there are no suggestions, and null where none can be so long: the fix is then shown as a diff.
   */
  suggestionInfo?(lineCount: number): string | null;
  /** Every posted text passes this, so that none is taken for a command. A second pass must change nothing. */
  makeSafe?(markdown: string): string;
  explainFailure?: ExplainFailure;
  connect(transport: Transport): ForgeApi;
}

/** One repository on a forge, for the length of one job. */
export interface Forge extends ForgeApi, Pick<Transport, 'hosted' | 'token' | 'signal' | 'proxyEnv'> {
  kind: ForgeKind;
  makeSafe(markdown: string): string;
}
