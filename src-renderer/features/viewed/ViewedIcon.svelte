<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDot from '@lucide/svelte/icons/circle-dot';
  import Contrast from '@lucide/svelte/icons/contrast';
  import type { MarkState } from './marks.svelte.ts';

  const LOOKS = {
    viewed: { Glyph: CircleCheck, color: 'var(--accent)' },
    partly: { Glyph: Contrast, color: 'var(--text-muted)' },
    changed: { Glyph: CircleDot, color: 'var(--warning)' },
    unviewed: { Glyph: Circle, color: 'var(--field-border)' },
  };

  let { state }: { state: MarkState } = $props();
  const { Glyph, color } = $derived(LOOKS[state]);
</script>

<span class={state}><Glyph size={14} {color} /></span>

<style>
  span {
    display: contents;
  }
  .viewed :global(circle) {
    fill: var(--accent);
  }
  .viewed :global(path) {
    stroke: var(--on-accent);
    stroke-width: 2.5;
  }
  .partly :global(path) {
    fill: var(--text-muted);
  }
</style>
