<script lang="ts">
  import { untrack } from 'svelte';
  import type { Problem } from '#contract/errors.ts';
  import { REVIEW_EVENTS, type PullReviewEvent } from '#contract/pulls.ts';
  import { verdictSummary } from '#contract/review-wording.ts';
  import { count } from '#contract/wording.ts';
  import { commands } from '../../../commands/index.ts';
  import { Button, Checkbox, Dialog, Notice, Segmented, Skeleton } from '../../../ui/index.ts';
  import { getComments } from '../../comments/index.ts';
  import { getRuns } from '../../review/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import ForgeProblem from '../ForgeProblem.svelte';
  import { getPull } from '../pull.svelte.ts';
  import PlanDetails from './PlanDetails.svelte';
  import PlannedCard from './PlannedCard.svelte';
  import Posted from './Posted.svelte';
  import { Posting } from './posting.svelte.ts';

  const EVENT_LABELS: Record<PullReviewEvent, string> = {
    comment: 'Comment',
    approve: 'Approve',
    'request-changes': 'Request changes',
  };

  const pull = getPull();
  const runs = getRuns();
  const { drafts } = getComments();
  const { part, whole } = getWorkspace();
  const title = untrack(() => `Post a review to ${pull.words.sign}${pull.request?.number}`);

  const APART = {
    message: `This branch and its ${pull.words.pull} are at different commits.`,
    hint: `Push or pull until they agree, or open the ${pull.words.pull}. Your comments are there too.`,
  };

  let withFindings = $state(true);
  const result = $derived(part || whole?.range.uncommitted ? undefined : runs.currentResult);
  const runId = $derived((withFindings && result?.runId) || null);
  const posting = new Posting(() => runId);
  const plan = $derived(posting.plan.value);
  const dropsAll = $derived(posting.kept.length > 0);

  function close(): void {
    if (!posting.isSending) pull.isPreviewing = false;
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat) void posting.send();
  }
</script>

{#snippet failure(problem: Problem, onretry: () => void)}
  {#if problem.code === 'PULL_HEAD_MOVED'}
    <ForgeProblem
      problem={pull.isLinked ? { ...problem, ...APART } : problem}
      onretry={pull.isLinked ? onretry : undefined}
    >
      <Button size="small" variant="primary" onclick={() => pull.loadNewCommits()}>{pull.loadLabel}</Button>
    </ForgeProblem>
  {:else}
    <ForgeProblem {problem} {onretry} />
  {/if}
{/snippet}

{#if posting.outcome}
  <Dialog {title} onclose={close}>
    <Posted outcome={posting.outcome} event={posting.event} review={posting.review} />
    {#snippet footer()}<Button variant="primary" data-autofocus onclick={close}>Done</Button>{/snippet}
  </Dialog>
{:else}
  <Dialog {title} frame="flush" width={780} height={720} onclose={close}>
    <!-- svelte-ignore a11y_no_noninteractive_element_interactions (it takes one key from the fields inside it) -->
    <fieldset class="one-column" {onkeydown} disabled={posting.isSending} aria-busy={posting.plan.loading}>
      <textarea
        class="field autosize"
        aria-label="Message"
        placeholder="Your message, in Markdown. It opens the review."
        data-autofocus
        bind:value={posting.message}></textarea>

      {#if result}
        <div>
          <Checkbox bind:checked={withFindings}>
            Include the findings: {verdictSummary(plan?.result ?? result)}
          </Checkbox>
        </div>
      {:else if part}
        <Notice>
          <p>Findings are posted from the whole change. From this part, only your own comments would be.</p>
          {#snippet actions()}
            <Button size="small" onclick={() => commands.run('part.whole')}>Show the whole change</Button>
          {/snippet}
        </Notice>
      {:else if whole?.range.uncommitted}
        <Notice>
          <p>Findings are not posted for uncommitted changes, so only your own comments would be.</p>
        </Notice>
      {:else}
        <Notice>
          <p>No AI review of this commit is stored, so only your own comments would be posted.</p>
          {#snippet actions()}
            <Button
              size="small"
              busy={runs.live !== undefined}
              onclick={() => runs.start({ useModel: false })}
            >
              Add the static checks
            </Button>
          {/snippet}
        </Notice>
      {/if}

      {#if posting.plan.problem}
        {@render failure(posting.plan.problem, posting.plan.reload)}
      {:else if plan}
        {#if plan.viewer === null}
          <Notice tone="warning">
            <p>There is no token to post with. What you write here is kept.</p>
            {#snippet actions()}<Button size="small" onclick={() => commands.run('settings.github')}>
                Add a token
              </Button>{/snippet}
          </Notice>
        {/if}
        {#if drafts.size > 0}
          <Notice tone="warning"><p>{count(drafts.size, 'unsaved draft')} will be left out.</p></Notice>
        {/if}
        <section aria-label="Comments">
          <header class="small spread">
            <h3 class="numeric">
              {plan.comments.length > 0
                ? `${posting.kept.length} of ${count(plan.comments.length, 'comment')}`
                : 'No new comments'}
            </h3>
            {#if plan.comments.length > 1}
              <Button
                size="small"
                variant="ghost"
                onclick={() => posting.setDropped(plan.comments, dropsAll)}
              >
                {dropsAll ? 'Drop all' : 'Keep all'}
              </Button>
            {/if}
          </header>
          <ul class="one-column">
            {#each plan.comments as comment (comment.key)}<PlannedCard {comment} {posting} />{/each}
          </ul>
        </section>
        <PlanDetails {plan} isAltered={posting.isAltered} />
        {#if posting.canMerge}
          <div>
            <Checkbox bind:checked={posting.wantsMerge}>
              Merge the {pull.words.pull} once this is posted
            </Checkbox>
          </div>
        {/if}
      {:else if posting.plan.slow}
        <Skeleton rows={8} />
      {/if}
    </fieldset>
    {#if posting.problem}
      <div class="refusal">{@render failure(posting.problem, () => posting.send())}</div>
    {/if}

    {#snippet footer()}
      <Segmented
        label="Review"
        options={REVIEW_EVENTS.map((value) => ({
          value,
          label: EVENT_LABELS[value],
          disabled: posting.isSending || (value !== 'comment' && !plan?.events.includes(value)),
        }))}
        bind:value={posting.event}
      />
      <p class="note muted small" role="status">
        {#if posting.obstacle}
          {posting.obstacle}
        {:else if plan}
          As {plan.viewer}{plan.events.length === 1 ? ', who can only comment here' : ''}.
        {/if}
      </p>
      <Button disabled={posting.isSending} onclick={close}>Cancel</Button>
      <Button
        variant="primary"
        disabled={!posting.isReady}
        busy={posting.isSending}
        onclick={() => posting.send()}
      >
        {posting.willMerge ? 'Post and merge' : 'Post'}
      </Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  fieldset {
    flex: 1 0 auto;
    align-content: start;
    gap: 12px;
    min-width: 0;
    padding: 16px;
    border: 0;
  }
  textarea {
    min-height: 64px;
    max-height: 240px;
  }
  header {
    height: var(--control-height);
  }
  ul {
    gap: 8px;
    list-style: none;
  }
  .refusal {
    position: sticky;
    bottom: 0;
    padding: 12px 16px;
    border-top: 1px solid var(--border);
    background: var(--raised);
  }
  .note {
    flex: 1 1 120px;
    padding-left: 4px;
    line-height: 14px;
  }
</style>
