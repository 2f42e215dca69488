<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import File from '@lucide/svelte/icons/file';
  import type { Mentions } from './mentions.svelte.ts';

  let { id, mentions }: { id: string; mentions: Mentions } = $props();

  $effect(() => document.getElementById(`${id}-${mentions.active}`)?.scrollIntoView({ block: 'nearest' }));
</script>

<div {id} class="list floating" role="listbox" aria-label="Files and symbols" tabindex="-1">
  {#each mentions.items as mention, index (index)}
    {const Glyph = $derived(mention.kind === 'file' ? File : Braces)}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the input takes the keys) -->
    <div
      id="{id}-{index}"
      class="option"
      role="option"
      aria-selected={index === mentions.active}
      onmousedown={(event) => event.preventDefault()}
      onclick={() => mentions.pick(mention)}
    >
      <Glyph size={14} color="var(--text-muted)" />
      <span class="truncate">{mention.label}</span>
      <span class="truncate muted small grow">{mention.detail}</span>
    </div>
  {/each}
</div>

<style>
  .list {
    position: absolute;
    inset: auto 0 calc(100% + 4px);
    max-height: 226px;
    padding: 4px;
    overflow: hidden auto;
  }
  .option {
    min-height: var(--row-height);
  }
</style>
