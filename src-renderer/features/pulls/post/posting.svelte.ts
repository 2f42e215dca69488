import { problemOf, type Problem } from '#contract/errors.ts';
import type { PlannedComment, PostOutcome, PostPlan, PullReviewEvent } from '#contract/pulls.ts';
import { client, Persisted, Resource, settings } from '../../../client/index.ts';
import { getWorkspace } from '../../workspace/index.ts';
import { getPull } from '../pull.svelte.ts';

/** What the reviewer has made of the preview. It outlives the dialog, a failure and a restart. */
interface Draft {
  message: string;
  /** By key. */
  edits: Record<string, string>;
  /** By key, the text that each edit was made from. */
  editedFrom?: Record<string, string>;
  dropped: string[];
  /** Those that were ticked. A comment that was sent to an agent is dropped until it is. */
  ticked?: string[];
}

const UNTOUCHED: Draft = { message: '', edits: {}, dropped: [] };

/** One review on its way to the forge. */
export class Posting {
  readonly plan: Resource<PostPlan>;
  /** Never remembered: an approval is of the code that is on screen now. */
  event = $state<PullReviewEvent>('comment');
  wantsMerge = $state(true);
  isSending = $state(false);
  problem = $state.raw<Problem>();
  outcome = $state.raw<PostOutcome>();
  /** What became of the review itself. `repeated`: the same one was there before this dialog opened. */
  review = $state<'posted' | 'repeated' | 'none'>('none');
  /** A try that failed may have reached the forge all the same. */
  #hasFailed = false;
  readonly #workspace = getWorkspace();
  readonly #pull = getPull();
  readonly #draft = new Persisted<Draft>(`posting:${this.#workspace.key}`, UNTOUCHED);
  /** The run that the plan on screen was made from. */
  #runId: string | null = null;

  /** Made while a component is being set up. */
  constructor(runId: () => string | null) {
    const target = { ...this.#pull.address, head: this.#workspace.whole?.range.head };
    this.plan = new Resource((signal) => {
      // They hold the token and auto-merge.
      void settings.current;
      this.#runId = runId();
      return client.pulls.preview({ ...target, runId: this.#runId, allComments: true }, { signal });
    });
  }

  get message(): string {
    return this.#draft.value.message;
  }

  set message(message: string) {
    this.#save({ message });
  }

  get kept(): PlannedComment[] {
    return this.plan.value?.comments.filter((comment) => !this.isDropped(comment)) ?? [];
  }

  get isAltered(): boolean {
    return (
      this.plan.value?.comments.some((one) => this.isDropped(one) || this.bodyOf(one) !== one.body) ?? false
    );
  }

  get canMerge(): boolean {
    const autoMerge = this.plan.value?.autoMerge;
    return autoMerge?.isOn === true && autoMerge.obstacles.length === 0 && this.event !== 'request-changes';
  }

  get willMerge(): boolean {
    return this.canMerge && this.wantsMerge;
  }

  /** Why it cannot be posted yet, as a sentence. */
  get obstacle(): string | undefined {
    const { kept, event, message, plan } = this;
    if (!plan.value) return undefined;
    if (plan.value.viewer === null) return 'Posting needs a token.';
    if (kept.some((comment) => this.bodyOf(comment).trim() === ''))
      return 'A comment is empty. Write something in it, or drop it.';
    if (kept.length > 0 || message.trim() !== '' || event === 'approve') return undefined;
    if (event === 'request-changes') return 'Say which changes you ask for.';
    return plan.value.result ? undefined : 'There is nothing to post yet.';
  }

  get isReady(): boolean {
    return this.plan.value !== undefined && !this.plan.loading && !this.obstacle && !this.outcome;
  }

  /** An edit to text that has changed since, as when the comment was rewritten in the diff. The newer text wins. */
  outdatedEditOf({ key, body }: PlannedComment): string | undefined {
    const { edits, editedFrom } = this.#draft.value;
    return (editedFrom?.[key] ?? body) === body || edits[key] === body ? undefined : edits[key];
  }

  bodyOf(comment: PlannedComment): string {
    const edit =
      this.outdatedEditOf(comment) === undefined ? this.#draft.value.edits[comment.key] : undefined;
    return edit ?? comment.body;
  }

  setBody({ key, body }: PlannedComment, text: string): void {
    const { edits, editedFrom } = this.#draft.value;
    const { [key]: _old, ...others } = edits;
    this.#save({
      edits: text === body ? others : { ...others, [key]: text },
      editedFrom: { ...editedFrom, [key]: body },
    });
  }

  isDropped({ key, wasSentToAgent }: PlannedComment): boolean {
    const { dropped, ticked = [] } = this.#draft.value;
    return wasSentToAgent ? !ticked.includes(key) : dropped.includes(key);
  }

  setDropped(comments: readonly PlannedComment[], isDropped: boolean): void {
    const keys = comments.map(({ key }) => key);
    const others = (list: string[] = []): string[] => list.filter((key) => !keys.includes(key));
    const [dropped, ticked] = [others(this.#draft.value.dropped), others(this.#draft.value.ticked)];
    (isDropped ? dropped : ticked).push(...keys);
    this.#save({ dropped, ticked });
  }

  /** It sends only what the preview showed, and merges only if the button said so. */
  async send(): Promise<void> {
    if (!this.isReady || this.isSending) return;
    [this.isSending, this.problem] = [true, undefined];
    try {
      this.outcome = await client.pulls.post({
        ...this.#pull.address,
        head: this.#workspace.whole?.range.head,
        runId: this.#runId,
        allComments: true,
        event: this.event,
        message: this.message.trim() || undefined,
        comments: this.kept.map((comment) => ({ key: comment.key, body: this.bodyOf(comment) })),
        autoMerge: this.willMerge,
      });
      const { reviewUrl, wasPostedBefore } = this.outcome;
      const isRepeat = wasPostedBefore && (this.message.trim() !== '' || this.event !== 'comment');
      this.review =
        reviewUrl || (wasPostedBefore && this.#hasFailed) ? 'posted' : isRepeat ? 'repeated' : 'none';
      // What was dropped stays dropped the next time. A finding in the summary is posted each time, so its edit stays.
      for (const comment of this.kept) if (comment.origin === 'reviewer') this.setBody(comment, comment.body);
      this.message = '';
    } catch (error) {
      this.#hasFailed = true;
      this.problem = problemOf(error);
    }
    this.isSending = false;
    if (this.outcome) this.#pull.refresh();
  }

  #save(change: Partial<Draft>): void {
    this.#draft.value = { ...this.#draft.value, ...change };
  }
}
