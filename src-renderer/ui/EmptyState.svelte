<script lang="ts">
  import type { Snippet } from 'svelte';
  import Prose from './Prose.svelte';
  import type { Icon } from './types.ts';

  /** `children` is the one action on offer. */
  let {
    icon: Glyph,
    title,
    detail,
    children,
  }: { icon?: Icon; title: string; detail?: string; children?: Snippet } = $props();
</script>

<div class="empty vstack">
  {#if Glyph}<span class="muted"><Glyph size={24} /></span>{/if}
  <h3>{title}</h3>
  {#if detail}<p class="muted"><Prose text={detail} /></p>{/if}
  {#if children}<div class="action">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    flex: 1;
    align-items: center;
    justify-content: center;
    gap: 4px;
    padding: 24px 16px;
    overflow-wrap: anywhere;
    text-align: center;
  }
  p {
    max-width: 340px;
    text-wrap: balance;
  }
  .action {
    display: flex;
    gap: 8px;
    margin-top: 8px;
  }
</style>
