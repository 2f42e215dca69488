<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Icon } from '../../ui/index.ts';

  interface Props {
    icon: Icon;
    label: string;
    title?: string;
    onclick: () => void;
    /** Buttons at the row's end. */
    children?: Snippet;
  }

  let { icon: Glyph, label, title, onclick, children }: Props = $props();
</script>

<div>
  <button class="hstack" {title} {onclick}>
    <Glyph size={14} color="var(--text-muted)" /><span class="truncate">{label}</span>
  </button>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    align-items: center;
    min-width: 0;
    border-radius: var(--radius);
  }
  div:hover {
    background: var(--hover);
  }
  button {
    flex: 1;
    min-width: 0;
    height: var(--row-height);
    padding: 0 8px;
    border-radius: inherit;
  }
</style>
