<script lang="ts">
  import type { PullThread } from '#contract/pulls.ts';
  import { placeOf } from '#contract/review-wording.ts';
  import { count } from '#contract/wording.ts';
  import { Badge, gistOf, PathLabel, Prose } from '../../../ui/index.ts';
  import { getPull } from '../pull.svelte.ts';
  import ThreadCard from './ThreadCard.svelte';

  /** It leads to the thread in the diff. One that has no place there opens here. */
  let { thread }: { thread: PullThread } = $props();

  const pull = getPull();
  const [first, ...replies] = $derived(thread.comments);
  const isCurrent = $derived(pull.currentThreadId === thread.id);
  const opensHere = $derived(!pull.isInDiff(thread));

  function choose(): void {
    if (opensHere) pull.currentThreadId = isCurrent ? undefined : thread.id;
    else pull.open(thread);
  }
</script>

<li>
  <button
    class="one-column"
    aria-current={isCurrent || undefined}
    aria-expanded={opensHere ? isCurrent : undefined}
    onclick={choose}
  >
    <span class="small hstack-tight">
      <PathLabel path={placeOf(thread)} />
      {#if thread.isOutdated}<Badge>Outdated</Badge>{/if}
      {#if pull.draftFor(thread)}<Badge>Draft</Badge>{/if}
      {#if replies.length > 0}<span class="replies muted at-end">
          {count(replies.length, 'reply', 'replies')}
        </span>{/if}
    </span>
    <span class="gist"><strong>{first?.author}</strong> <Prose text={gistOf(first?.body ?? '')} /></span>
  </button>
  {#if opensHere && isCurrent}<div><ThreadCard {thread} /></div>{/if}
</li>

<style>
  button {
    width: calc(100% + 24px);
    margin: 0 -12px;
    padding: 6px 12px;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current] {
    background: var(--hover);
    box-shadow: inset 2px 0 var(--accent);
  }
  .replies {
    white-space: nowrap;
  }
  .gist {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  div {
    padding-block: 6px;
  }
</style>
