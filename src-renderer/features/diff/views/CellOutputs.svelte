<script lang="ts">
  import { printable } from '#contract/printable.ts';
  import { keyboardScrollable } from '../../../ui/index.ts';
  import type { Output } from './notebook.ts';

  const MOST_CHARACTERS = 20_000;

  let { outputs, caption }: { outputs: readonly Output[]; caption?: string } = $props();
</script>

<div class="outputs vstack">
  {#if caption}<span class="muted small">{caption}</span>{/if}
  {#each outputs as output (output)}
    {#if output.kind === 'image'}
      <img src={output.dataUrl} alt="The cell’s output" />
    {:else}
      {const text = $derived(printable(output.text.slice(0, MOST_CHARACTERS).replace(/\r\n?/g, '\n')))}
      <pre class={{ 'text-danger': output.kind === 'error' }} {@attach keyboardScrollable}>{text}</pre>
      {#if output.text.length > MOST_CHARACTERS}<span class="muted small">The rest is in the text.</span>{/if}
    {/if}
  {:else}
    <span class="muted small">No output</span>
  {/each}
</div>

<style>
  .outputs {
    flex: 1 1 260px;
    gap: 4px;
    min-width: 0;
  }
  img {
    align-self: start;
    max-width: 100%;
    /* Plots are drawn for a white page, often with no background of their own. */
    background: white;
  }
  pre {
    max-height: 240px;
    overflow: auto;
  }
</style>
