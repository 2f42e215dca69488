<script lang="ts">
  import History from '@lucide/svelte/icons/history';
  import Library from '@lucide/svelte/icons/library';
  import ScanEye from '@lucide/svelte/icons/scan-eye';
  import Square from '@lucide/svelte/icons/square';
  import { CommandButton, commands } from '../../../commands/index.ts';
  import { Button, Kbd } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';
  import Attachments from './Attachments.svelte';
  import MentionList from './MentionList.svelte';
  import { Mentions } from './mentions.svelte.ts';
  import { Recall } from './recall.ts';

  const chat = getChat();
  const mentions = new Mentions(chat);
  const recall = new Recall(chat);
  const listId = $props.id();
  const canSend = $derived(chat.draft.text.trim() !== '' && chat.hasModel && !chat.overflow);

  function send(): void {
    if (!canSend) return;
    void chat.focus();
    void chat.send();
  }

  /** Send and Stop take each other's place, so the second click of a double click would undo the first. */
  function onFirstClick(act: () => void): (event: MouseEvent) => void {
    return ({ detail: clicks }) => {
      if (clicks <= 1) act();
    };
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const { key, ctrlKey, metaKey, shiftKey, altKey, isComposing, currentTarget } = event;
    if (isComposing || shiftKey || altKey) return;
    if (ctrlKey || metaKey) {
      if (key !== 'Enter') return;
      send();
    } else if (!mentions.handle(key) && !recall.handle(key, currentTarget)) {
      if (key !== 'Escape') return;
      if (chat.overlay) chat.overlay = undefined;
      else if (chat.thread.busy) void commands.run('chat.stop');
      else return;
    }
    event.preventDefault();
  }

  function trackCaret({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void {
    if (document.activeElement === currentTarget) mentions.caret = currentTarget.selectionStart;
  }
</script>

<div class="composer field vstack">
  {#if mentions.items.length > 0}<MentionList id={listId} {mentions} />{/if}
  <Attachments />
  <textarea
    aria-label="Prompt"
    aria-autocomplete="list"
    aria-controls={mentions.active < 0 ? undefined : listId}
    aria-activedescendant={mentions.active < 0 ? undefined : `${listId}-${mentions.active}`}
    placeholder="Ask a question. @ names a file or a symbol."
    bind:this={chat.input}
    bind:value={chat.draft.text}
    {onkeydown}
    oninput={(event) => {
      mentions.typed();
      trackCaret(event);
    }}
    onselectionchange={trackCaret}
    onblur={() => void Promise.resolve().then(() => (mentions.caret = undefined))}></textarea>
  <div class="tools">
    <CommandButton
      command="chat.snippets"
      icon={Library}
      text="Snippets"
      size="small"
      pressed={chat.overlay === 'snippets'}
    />
    <CommandButton command="chat.inputHistory" icon={History} size="small" />
    <CommandButton command="chat.inspect" icon={ScanEye} size="small" />
    <span class="keys muted"><Kbd keys={chat.thread.busy ? 'Escape' : '$mod+Enter'} /></span>
    {#if chat.thread.busy}
      <Button size="small" icon={Square} onclick={onFirstClick(() => void commands.run('chat.stop'))}>
        Stop
      </Button>
    {:else}
      <Button size="small" variant="primary" disabled={!canSend} onclick={onFirstClick(send)}>Send</Button>
    {/if}
  </div>
</div>

<style>
  .composer {
    position: relative;
    flex: none;
    padding: 0;
  }
  textarea {
    min-height: 48px;
    max-height: 30vh;
    padding: 6px 8px 0;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
    field-sizing: content;
  }
  .tools {
    display: flex;
    align-items: center;
    padding: 4px;
  }
  .keys {
    display: flex;
    margin: 0 8px 0 auto;
  }
</style>
