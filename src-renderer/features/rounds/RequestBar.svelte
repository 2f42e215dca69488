<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import Send from '@lucide/svelte/icons/send';
  import { printable } from '#contract/printable.ts';
  import { Button } from '../../ui/index.ts';
  import { getRounds } from './rounds.svelte.ts';

  const rounds = getRounds();
  const { request } = $derived(rounds.comments);
  let isWhole = $state(false);
</script>

{#if request}
  <section aria-label="Request for a review">
    <Bot size={16} color="var(--accent)" />
    <strong>{request.agent} is waiting for your review</strong>
    {#if request.message}
      <button
        class={['grow muted', !isWhole && 'truncate']}
        aria-expanded={isWhole}
        onclick={() => (isWhole = !isWhole)}
      >
        {printable(request.message)}
      </button>
    {/if}
    <Button size="small" icon={Send} style="margin-left: auto" onclick={() => (rounds.dialog = 'send')}>
      Send to agent…
    </Button>
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    align-items: flex-start;
    gap: 8px;
    padding: 4px 6px 4px 12px;
    border-bottom: 1px solid var(--border);
    background: color-mix(in srgb, var(--accent) 7%, var(--panel));
    line-height: var(--row-height);
  }
  section > :global(svg) {
    flex: none;
    margin-top: 4px;
  }
  strong {
    flex: none;
  }
  [aria-expanded] {
    text-align: left;
  }
  [aria-expanded='true'] {
    max-height: 30vh;
    overflow: auto;
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
</style>
