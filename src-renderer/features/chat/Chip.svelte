<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    title?: string;
    /** Goes out with the next prompt. */
    included: boolean;
    onclick: () => void;
    onremove?: () => void;
    /** An icon or a checkbox. */
    leading: Snippet;
    trailing?: Snippet;
  }

  let { label, title, included, onclick, onremove, leading, trailing }: Props = $props();
</script>

<li class={['small', { included }]} {title}>
  {@render leading()}
  <button class="label hstack" {onclick}><span class="truncate">{label}</span>{@render trailing?.()}</button>
  {#if onremove}<button class="remove hstack" aria-label="Remove {label}" onclick={onremove}>
      <X size={12} />
    </button>{/if}
</li>

<style>
  li {
    display: flex;
    align-items: center;
    max-width: min(220px, 100%);
    height: var(--row-height);
    border: 1px dashed var(--field-border);
    border-radius: var(--radius);
    color: var(--text-muted);
  }
  li > :global(:first-child:not(label)) {
    margin: 0 4px 0 6px;
  }
  .included {
    border: 1px solid var(--border);
    background: var(--surface);
    color: var(--text);
  }
  li:hover {
    background-image: linear-gradient(var(--hover), var(--hover));
  }
  button {
    align-self: stretch;
    gap: 4px;
    padding-right: 6px;
  }
  .label {
    min-width: 0;
  }
  .remove {
    margin-left: -4px;
    padding-left: 6px;
    color: var(--text-muted);
  }
</style>
