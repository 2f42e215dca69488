<script lang="ts">
  import type { Annotation } from '../additions.ts';

  /** Findings and comments, where there is no line of the editor to put them under. */
  let { annotations }: { annotations: readonly Annotation[] } = $props();
</script>

{#if annotations.length > 0}
  <div class="cards one-column">
    {#each annotations as { id, card } (id)}<card.component {...card.props} />{/each}
  </div>
{/if}

<style>
  .cards {
    gap: 8px;
    padding: 8px 12px;
  }
</style>
