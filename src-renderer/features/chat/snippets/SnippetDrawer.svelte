<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash';
  import type { Snippet } from '#contract/chat-context.ts';
  import { client } from '../../../client/index.ts';
  import { undoHistory } from '../../../commands/index.ts';
  import { IconButton, Loaded, toastProblem } from '../../../ui/index.ts';
  import ActionRow from '../ActionRow.svelte';
  import { getChat, NEXT_FILES } from '../state/chat.svelte.ts';
  import { iconOf } from './icons.ts';
  import SnippetDialog, { type SnippetForm } from './SnippetDialog.svelte';

  const GROUPS = { review: 'About this change', standard: 'Standard', user: 'Yours' };

  const chat = getChat();
  let editing = $state.raw<SnippetForm>();

  async function save(form: SnippetForm): Promise<void> {
    await client.chat.snippets.save(form);
    chat.snippets.reload();
  }

  async function remove({ id, label, text }: Snippet): Promise<void> {
    const deleteIt = async (): Promise<void> => {
      await client.chat.snippets.delete({ id });
      chat.snippets.reload();
    };
    const restore = async (): Promise<void> => {
      ({ id } = await client.chat.snippets.save({ label, text }));
      chat.snippets.reload();
    };
    await deleteIt();
    undoHistory.announce(
      undoHistory.record({ name: `Deleted the snippet "${label}"`, undo: restore, redo: deleteIt }),
    );
  }
</script>

<section aria-label="Snippets">
  <Loaded resource={chat.snippets}>
    {#snippet children(snippets)}
      {#each Object.entries(GROUPS) as [group, title] (group)}
        {const members = $derived(snippets.filter((snippet) => snippet.group === group))}
        {#if members.length > 0 || group === 'user'}
          <div role="group" aria-label={title} class={['group', group]}>
            <h4 class="small muted">{title}</h4>
            {#each members as snippet (snippet.id)}
              <ActionRow
                icon={iconOf(snippet)}
                label={snippet.label}
                title={snippet.text}
                onclick={() => chat.insert(snippet.text)}
              >
                {#if group === 'user'}
                  <IconButton
                    icon={Pencil}
                    size="small"
                    label="Edit {snippet.label}"
                    onclick={() => (editing = snippet)}
                  />
                  <IconButton
                    icon={Trash}
                    size="small"
                    label="Delete {snippet.label}"
                    onclick={() => remove(snippet).catch(toastProblem)}
                  />
                {/if}
              </ActionRow>
            {/each}
            {#if group === 'review'}
              <ActionRow
                icon={ListChecks}
                label="Next 5 files"
                title={NEXT_FILES}
                onclick={() => chat.insert(NEXT_FILES)}
              />
            {:else if group === 'user'}
              <ActionRow
                icon={Plus}
                label="Add a snippet…"
                onclick={() => (editing = { label: '', text: chat.draft.text })}
              />
            {/if}
          </div>
        {/if}
      {/each}
    {/snippet}
  </Loaded>
</section>

{#if editing}<SnippetDialog snippet={editing} onsave={save} onclose={() => (editing = undefined)} />{/if}

<style>
  section {
    display: grid;
    gap: 4px;
    min-height: 72px;
    max-height: 340px;
    margin: 0 -8px;
    overflow-y: auto;
  }
  .group {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
  }
  .user {
    grid-template-columns: 100%;
  }
  h4 {
    grid-column: 1 / -1;
    padding: 0 8px;
    line-height: var(--row-height);
  }
</style>
