<script lang="ts">
  import { printable, printableName } from '#contract/printable.ts';
  import type { PullRequest } from '#contract/pulls.ts';
  import { Badge, timeAgo, type Tone } from '../../ui/index.ts';

  const STATES: Record<PullRequest['state'] | 'draft', { word: string; tone: Tone }> = {
    open: { word: 'Open', tone: 'success' },
    draft: { word: 'Draft', tone: 'neutral' },
    merged: { word: 'Merged', tone: 'accent' },
    closed: { word: 'Closed', tone: 'danger' },
  };

  let { pull }: { pull: PullRequest } = $props();
  const { word, tone } = $derived(STATES[pull.state === 'open' && pull.isDraft ? 'draft' : pull.state]);
</script>

<div>
  <h3>
    {printable(pull.title)}
    <a href={pull.url} target="_blank" rel="noreferrer" title="Open on {pull.forge.name}">
      {pull.forge.sign}{pull.number}
    </a>
  </h3>
  <p class="muted small hstack-tight">
    <Badge {tone}>{word}</Badge>
    {#if pull.isFork}<Badge>Fork</Badge>{/if}
    <span>{pull.author}, updated {timeAgo(pull.updatedAt)}</span>
  </p>
  <p class="muted small hstack-tight">
    <span><code>{printableName(pull.headRef)}</code> into <code>{printableName(pull.baseRef)}</code></span>
  </p>
</div>

<style>
  div {
    display: grid;
    flex: 1;
    gap: 4px;
    min-width: 0;
    overflow-wrap: anywhere;
  }
  h3 {
    font-size: var(--font-lg);
  }
  a {
    font-weight: 400;
    white-space: nowrap;
  }
</style>
