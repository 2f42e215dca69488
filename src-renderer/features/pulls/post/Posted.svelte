<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import GitMerge from '@lucide/svelte/icons/git-merge';
  import type { PostOutcome, PullReviewEvent } from '#contract/pulls.ts';
  import { count, shortId } from '#contract/wording.ts';
  import { EmptyState, Notice, Prose } from '../../../ui/index.ts';
  import type { Posting } from './posting.svelte.ts';

  const TITLES: Record<PullReviewEvent, string> = {
    comment: 'Review posted',
    approve: 'Approved',
    'request-changes': 'Changes requested',
  };

  let {
    outcome,
    event,
    review,
  }: { outcome: PostOutcome; event: PullReviewEvent; review: Posting['review'] } = $props();

  const { merge, reviewUrl, inlineComments, summaryUrls, plan } = $derived(outcome);
  const edited = $derived(plan.comments.filter(({ replaces }) => replaces).length);
  const title = $derived.by(() => {
    if (merge.kind === 'merged') return `Merged as ${shortId(merge.commit)}`;
    if (review === 'posted') return TITLES[event];
    if (edited > 0) return `${count(edited, 'comment')} updated`;
    if (review === 'repeated') return 'This review was posted before';
    return summaryUrls.length > 0 ? 'Summary posted' : 'Nothing new to post';
  });
  const detail = $derived(
    [
      inlineComments > 0 && `${count(inlineComments, 'comment')} in the diff.`,
      edited > 0 && review === 'posted' && `${count(edited, 'comment')} updated.`,
      summaryUrls.length > 0 && `${count(summaryUrls.length, 'summary', 'summaries')} up to date.`,
      plan.repeats.length > 0 && `${count(plan.repeats.length, 'comment')} there already.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
</script>

<div role="status">
  <EmptyState icon={merge.kind === 'merged' ? GitMerge : CircleCheck} {title} {detail}>
    <a href={reviewUrl ?? summaryUrls[0] ?? plan.pull.url} target="_blank" rel="noreferrer">
      Open on {plan.pull.forge.name}
    </a>
  </EmptyState>
  {#if merge.kind === 'refused'}
    <Notice tone="warning"><p>It was not merged. <Prose text={merge.reasons.join(' ')} /></p></Notice>
  {/if}
  {#each plan.notes as note, index (index)}<p class="muted small"><Prose text={note} /></p>{/each}
</div>
