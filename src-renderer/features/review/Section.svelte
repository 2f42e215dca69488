<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** What a reader needs to know without opening it. */
    summary?: string | number;
    open?: boolean;
    /** List items. */
    children: Snippet;
  }

  let { title, summary, open = false, children }: Props = $props();
</script>

<details bind:open aria-label={title}>
  <summary class="hstack">
    <ChevronRight size={14} color="var(--text-muted)" />
    <h3>{title}</h3>
    <span class="muted small numeric truncate">{summary}</span>
  </summary>
  {#if open}<ul>{@render children()}</ul>{/if}
</details>

<style>
  details {
    border-top: 1px solid var(--border);
  }
  summary {
    height: 32px;
    padding: 0 12px;
    user-select: none;
    cursor: default;
  }
  summary:hover {
    background: var(--hover);
  }
  [open] > summary > :global(svg) {
    rotate: 90deg;
  }
  h3 {
    flex: 1;
    white-space: nowrap;
  }
  ul {
    padding: 0 12px 8px;
    list-style: none;
  }
</style>
