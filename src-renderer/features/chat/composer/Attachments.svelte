<script lang="ts">
  import TextQuote from '@lucide/svelte/icons/text-quote';
  import type { Selection } from '#contract/chat-message.ts';
  import { splitPath } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { linesLabel } from '../lines-label.ts';
  import Chip from '../Chip.svelte';
  import { getChat } from '../state/chat.svelte.ts';
  import UrlChip from './UrlChip.svelte';

  const chat = getChat();
  const { draft } = chat;
  const workspace = getWorkspace();

  const labelOf = (selection: Selection): string => splitPath(selection.path).name + linesLabel(selection);
  /** The lines selected in the diff are suggested, and are sent only once they are added. */
  const offered = $derived.by(() => {
    const { selection } = chat;
    return selection && !draft.quotes(selection) ? selection : undefined;
  });
</script>

{#snippet quoteIcon()}<TextQuote size={12} />{/snippet}

{#if offered || draft.selections.length + draft.offeredUrls.length > 0}
  <ul aria-label="Attachments">
    {#each draft.selections as selection (selection.path + linesLabel(selection))}
      {const { path, side, first, last } = $derived(selection)}
      <Chip
        label={labelOf(selection)}
        title={path}
        included
        leading={quoteIcon}
        onclick={() => workspace.open({ path, side, line: first, endLine: last })}
        onremove={() => draft.quote(selection, false)}
      />
    {/each}
    {#if offered}
      <Chip
        label="Add {labelOf(offered)}"
        title="Quote the selected lines in your prompt"
        included={false}
        leading={quoteIcon}
        onclick={() => draft.quote(offered, true)}
      />
    {/if}
    {#each draft.offeredUrls as url (url)}<UrlChip {url} />{/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    max-height: 200px;
    padding: 6px 6px 0;
    overflow-y: auto;
    list-style: none;
  }
</style>
