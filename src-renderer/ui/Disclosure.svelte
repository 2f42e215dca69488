<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import type { Snippet } from 'svelte';
  import { keyboardScrollable } from './scrollable.ts';

  /** A row that opens onto `text`, shown exactly as it is, or onto its children. Neither is drawn until then. */
  let {
    summary,
    text,
    children,
    open = $bindable(false),
  }: { summary: Snippet; text?: string; children?: Snippet; open?: boolean } = $props();
</script>

<details bind:open>
  <summary class="small hstack-tight">
    <ChevronRight size={12} color="var(--text-muted)" />{@render summary()}
  </summary>
  {#if open}
    {#if text}<pre {@attach keyboardScrollable}>{text}</pre>{/if}
    {@render children?.()}
  {/if}
</details>

<style>
  summary {
    height: var(--row-height);
    margin: 0 -4px;
    padding: 0 4px;
    border-radius: var(--radius);
    user-select: none;
    cursor: default;
  }
  summary:hover {
    background: var(--hover);
  }
  [open] > summary > :global(svg:first-child) {
    rotate: 90deg;
  }
  pre {
    max-height: var(--disclosed-height, 240px);
    margin: 2px 0 6px;
    padding: 4px 8px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    white-space: var(--disclosed-wrap, pre);
    tab-size: 4;
  }
</style>
