<script lang="ts">
  import type { Snippet } from 'svelte';
  import { getTriage } from './triage.svelte.ts';

  interface Props {
    id: string;
    label: string;
    /** A CSS colour, for the outline of the card that keys act on. */
    tone: string;
    onchoose: () => void;
    head: Snippet;
    children: Snippet;
    actions?: Snippet | undefined;
  }

  /** The frame of a finding or a comment. */
  let { id, label, tone, onchoose, head, children, actions }: Props = $props();
  const triage = getTriage();
</script>

<article
  class="one-column"
  aria-label={label}
  aria-current={triage.currentId === id || undefined}
  style:--tone={tone}
  onpointerdown={onchoose}
  onfocusin={() => triage.currentId !== id && onchoose()}
  oncontextmenu={(event) => event.stopPropagation()}
>
  <div class="head small hstack-tight">{@render head()}</div>
  {@render children()}
  {#if actions}<div class="actions small">{@render actions()}</div>{/if}
</article>

<style>
  article {
    gap: 2px;
    max-width: 720px;
    padding: 4px 12px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--panel);
    overflow-wrap: anywhere;
    container: card / inline-size;
  }
  article:has(> .head:only-child) {
    padding-block: 2px;
  }
  [aria-current] {
    border-color: var(--tone);
  }
  .head {
    min-height: var(--row-height);
    white-space: nowrap;
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    margin: 4px -8px -6px;
  }
</style>
