<script lang="ts">
  import { count } from '#contract/wording.ts';
  import { Spinner } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';

  const chat = getChat();
  const progress = $derived(chat.indexProgress());
</script>

<div class="small muted numeric">
  <p class="hstack-tight">
    <Spinner size={12} />
    {#if progress}
      Indexing {progress.done.toLocaleString('en-US')} of {count(progress.total, 'file')} for the symbol map…
    {:else}
      Measuring the context…
    {/if}
  </p>
  {#if chat.thread.asking}<p class="hstack-tight">Your prompt will be sent when this is done.</p>{/if}
</div>

<style>
  p {
    min-height: var(--row-height);
  }
</style>
