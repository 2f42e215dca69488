<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { costLabel } from '#contract/amounts.ts';
  import { count } from '#contract/wording.ts';
  import { client, currentForge, Resource } from '../../../client/index.ts';
  import { Checkbox, EmptyState, Loaded, TextInput, timeAgo } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';
  import ConversationMenu from './ConversationMenu.svelte';

  const chat = getChat();
  let query = $state('');
  let allBranches = $state(false);
  let search = $state<HTMLInputElement>();
  const found = new Resource((signal) =>
    client.chat.conversations.list({ ...chat.scope, query, allBranches }, { signal }),
  );

  $effect(() => search?.focus());

  function open(id: string): void {
    chat.open(id);
    void chat.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.isComposing) return;
    event.preventDefault();
    found.whenCurrent(() => found.value?.[0] && open(found.value[0].id));
  }
</script>

<div class="search">
  <TextInput
    icon={Search}
    aria-label="Search conversations"
    placeholder="Search conversations"
    bind:value={query}
    bind:element={search}
    {onkeydown}
  />
  <Checkbox bind:checked={allBranches}>All branches</Checkbox>
</div>

<Loaded resource={found}>
  {#snippet children(conversations)}
    {#if conversations.length === 0}
      <EmptyState
        title={query ? 'No conversation matches' : 'No conversations yet'}
        detail={allBranches ? undefined : 'Only those about this branch are listed.'}
      />
    {:else}
      <ul aria-label="Conversations">
        {#each conversations as conversation (conversation.id)}
          {const { id, title, branch, updatedAt, prompts, usage, excerpt } = $derived(conversation)}
          <li aria-current={id === chat.thread.id}>
            <button onclick={() => open(id)}>
              <span class="truncate">{title}</span>
              {#if excerpt}<span class="truncate small">{excerpt}</span>{/if}
              <span class="truncate small muted numeric">
                {allBranches ? `${currentForge.labelOf(branch)} · ` : ''}{timeAgo(updatedAt)} · {count(
                  prompts,
                  'prompt',
                )} · {costLabel(usage.costUsd)}
              </span>
            </button>
            <ConversationMenu {conversation} onchanged={found.reload} />
          </li>
        {/each}
      </ul>
    {/if}
  {/snippet}
</Loaded>

<style>
  .search {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: 8px;
    padding: 8px 12px;
  }
  ul {
    padding: 0 4px 8px;
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: center;
    padding-right: 4px;
    border-radius: var(--radius);
  }
  li:hover {
    background: var(--hover);
  }
  li[aria-current='true'] {
    background: var(--selected-dim);
  }
  button {
    display: grid;
    flex: 1;
    padding: 4px 8px;
    border-radius: inherit;
  }
</style>
