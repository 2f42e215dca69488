<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<ul aria-label="Coding agents on this machine">{@render children()}</ul>

<style>
  ul {
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  ul > :global(li + li) {
    border-top: 1px solid var(--border);
  }
</style>
