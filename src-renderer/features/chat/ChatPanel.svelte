<script lang="ts">
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Plus from '@lucide/svelte/icons/plus';
  import { CommandButton } from '../../commands/index.ts';
  import { Button, ProblemView } from '../../ui/index.ts';
  import { useChatCommands } from './commands.ts';
  import Composer from './composer/Composer.svelte';
  import InputHistory from './composer/InputHistory.svelte';
  import BudgetMeter from './context/BudgetMeter.svelte';
  import DiffChips from './context/DiffChips.svelte';
  import Inspector from './context/Inspector.svelte';
  import ConversationList from './conversations/ConversationList.svelte';
  import ConversationMenu from './conversations/ConversationMenu.svelte';
  import NoModel from './NoModel.svelte';
  import SnippetDrawer from './snippets/SnippetDrawer.svelte';
  import { getChat } from './state/chat.svelte.ts';
  import Messages from './thread/Messages.svelte';
  import Start from './thread/Start.svelte';

  const chat = getChat();
  useChatCommands(chat);

  const { thread } = $derived(chat);
  const listing = $derived(chat.overlay === 'conversations');
  const noModel = $derived(chat.model.value?.kind === 'none' ? chat.model.value.problem : undefined);

  function closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.defaultPrevented || !chat.overlay) return;
    event.preventDefault();
    void chat.focus();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (key events bubble up from its controls) -->
<div class="pane" onkeydown={closeOnEscape}>
  <header>
    <h2 class="truncate small muted">
      {listing ? 'Conversations' : (thread.summary?.title ?? 'New conversation')}
    </h2>
    <CommandButton command="chat.new" icon={Plus} size="small" />
    <CommandButton command="chat.conversations" icon={MessagesSquare} size="small" pressed={listing} />
    {#if thread.summary && !listing}<ConversationMenu conversation={thread.summary} />{/if}
  </header>

  {#if listing}<ConversationList />{/if}
  <div class="pane" hidden={listing}>
    {#if thread.loadProblem}
      <div class="unloaded">
        <ProblemView problem={thread.loadProblem} onretry={() => thread.load()}>
          <Button size="small" onclick={() => chat.open()}>Start a new one</Button>
        </ProblemView>
      </div>
    {:else if thread.id !== undefined}
      {#key thread}<Messages {thread} />{/key}
    {:else if noModel}
      <NoModel problem={noModel} />
    {:else}
      <Start />
    {/if}

    <div class="dock vstack">
      {#if noModel && thread.id !== undefined}<NoModel problem={noModel} compact />{/if}
      {#if chat.overlay === 'snippets'}<SnippetDrawer />{:else}<DiffChips />{/if}
      <BudgetMeter />
      {#if thread.refusal && !chat.overflow}
        <ProblemView problem={thread.refusal.problem} onretry={thread.refusal.again} />
      {/if}
    </div>
    <div class="composer"><Composer /></div>
  </div>
</div>

{#if chat.overlay === 'inspector'}
  <Inspector />
{:else if chat.overlay === 'inputHistory'}
  <InputHistory />
{/if}

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    height: 32px;
    padding: 0 8px 0 12px;
    border-bottom: 1px solid var(--border);
  }
  h2 {
    flex: 1;
    font-weight: 400;
  }
  .unloaded {
    flex: 1;
    padding: 12px;
  }
  .dock {
    gap: 4px;
    padding: 6px 12px 4px;
    overflow: hidden auto;
    border-top: 1px solid var(--border);
  }
  .composer {
    padding: 0 12px 12px;
  }
</style>
