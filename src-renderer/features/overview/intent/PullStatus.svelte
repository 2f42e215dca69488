<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { printable } from '#contract/printable.ts';
  import type { PullStatus } from '#contract/pulls.ts';
  import { count, listSome } from '#contract/wording.ts';
  import type { Resource } from '../../../client/index.ts';

  const [GOOD, BAD, OPEN] = [
    { icon: CircleCheck, color: 'var(--success)' },
    { icon: CircleX, color: 'var(--danger)' },
    { icon: CircleDashed, color: 'var(--text-muted)' },
  ];
  const CI = { passed: GOOD, failed: BAD, running: OPEN };
  const REVIEWS = [
    { state: 'request-changes', words: 'Changes requested by', ...BAD },
    { state: 'approve', words: 'Approved by', ...GOOD },
    { state: 'comment', words: 'Comments from', ...OPEN, icon: MessageSquare },
    { state: 'requested', words: 'Waiting for', ...OPEN },
  ];

  /** A pull request's CI state and reviewers. */
  let { status }: { status: Resource<PullStatus> } = $props();

  function describeCi({ ci, checks }: PullStatus): string {
    const names = checks.filter(({ state }) => state === ci).map(({ name }) => printable(name));
    return `CI ${ci}: ${ci === 'passed' ? count(names.length, 'check') : listSome(names, 2)}`;
  }
</script>

<ul aria-label="CI and reviewers">
  {#if status.problem}
    <li class="muted">
      CI and reviewers could not be read. {status.problem.message}
      <button class="link" onclick={status.reload}>Retry</button>
    </li>
  {:else if status.value}
    {const { ci, reviewers } = $derived(status.value)}
    {const look = $derived(ci ? CI[ci] : OPEN)}
    <li class={['hstack-tight', !ci && 'muted']}>
      <look.icon size={14} color={look.color} />{ci ? describeCi(status.value) : 'No CI results'}
    </li>
    {#each REVIEWS as review (review.state)}
      {const names = $derived(
        reviewers.filter(({ state }) => state === review.state).map(({ name }) => name),
      )}
      {#if names.length > 0}
        <li class="hstack-tight">
          <review.icon size={14} color={review.color} />{review.words}
          {printable(listSome(names, 3))}
        </li>
      {/if}
    {/each}
    {#if reviewers.length === 0}<li class="muted">No reviewers yet</li>{/if}
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 2px 16px;
    min-height: 20px;
    margin-bottom: 2px;
    list-style: none;
  }
</style>
