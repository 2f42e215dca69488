<script lang="ts">
  import { Prose } from '../../ui/index.ts';
  import { COLLISION_LOOKS } from './looks.ts';
  import { describeLines, type Collision } from './spots.ts';

  let { collision }: { collision: Collision } = $props();
  const { word, color } = $derived(COLLISION_LOOKS[collision.kind]);
  const hasRegion = $derived(collision.kind === 'conflict' && collision.lines.a !== undefined);
</script>

<p class="small" role="note" style:--tone={color}>
  <strong>{word}</strong>
  {#if hasRegion}at {describeLines(collision)}{:else}<Prose text={collision.title} />{/if}
</p>

<style>
  p {
    padding: 4px 8px;
    border: 1px solid var(--border);
    border-left: 3px solid var(--tone);
    border-radius: var(--radius);
    background: var(--raised);
    overflow-wrap: anywhere;
  }
  strong {
    margin-right: 4px;
    color: var(--tone);
  }
</style>
