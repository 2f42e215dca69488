<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { Button } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';

  /** How many files the conversation has yet to cover, once a batch has said so. */
  let { remaining }: { remaining: number } = $props();
  const chat = getChat();
</script>

<div class="small muted hstack">
  {#if remaining > 0}
    <Button size="small" icon={ListChecks} onclick={chat.reviewNextFiles}>Ask about the next 5 files</Button>
    {remaining.toLocaleString('en-US')} left
  {:else}
    That was the last batch of files.
  {/if}
</div>

<style>
  div > :global(button) {
    color: var(--text);
  }
</style>
