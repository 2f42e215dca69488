<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import type { Attachment } from 'svelte/attachments';
  import type { ChatMessage } from '#contract/chat-message.ts';
  import { Disclosure, IconButton } from '../../../ui/index.ts';
  import Markdown from '../markdown/Markdown.svelte';
  import type { Thread } from '../state/thread.svelte.ts';
  import Answer from './Answer.svelte';
  import { createGrouper } from './message-groups.ts';
  import NextFiles from './NextFiles.svelte';
  import Prompt from './Prompt.svelte';

  const NEAR_END_PX = 8;
  const MESSAGES_PER_GROUP = 20;
  const GROUPS_PER_PART = 5;
  const RECENT_GROUPS = 2;

  let { thread }: { thread: Thread } = $props();
  let scroller: HTMLElement;
  /** The view keeps to the end of the answer, until the reader scrolls up or opens something. */
  let following = $state(true);
  let atEnd = $state(true);
  let lastTop = 0;

  const toGroups = createGrouper<ChatMessage>(MESSAGES_PER_GROUP);
  const toParts = createGrouper<readonly ChatMessage[]>(GROUPS_PER_PART);
  const groups = $derived(toGroups(thread.messages));
  const parts = $derived(toParts(groups));
  // Every answer reads these two, and would check them at every frame if they were derived.
  let lastId = $state<number>();
  let firstRecentGroup = $state(0);
  $effect.pre(() => {
    lastId = thread.messages.at(-1)?.id;
    firstRecentGroup = groups.length - RECENT_GROUPS;
  });
  const batch = $derived(thread.messages.findLast((message) => message.role === 'user')?.batch);

  function measure(): void {
    atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
  }

  function onscroll(): void {
    measure();
    if (atEnd || scroller.scrollTop < lastTop) following = atEnd;
    lastTop = scroller.scrollTop;
  }

  function toEnd(): void {
    following = true;
    scroller.scrollTop = scroller.scrollHeight;
    lastTop = scroller.scrollTop;
  }

  const follow: Attachment = (content) => {
    const observer = new ResizeObserver(() => (following ? toEnd() : measure()));
    for (const box of [content, content.parentElement ?? content]) observer.observe(box);
    return () => observer.disconnect();
  };

  $effect(() => {
    if (thread.asking) toEnd();
  });
</script>

<div class="frame">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to be able to scroll it) -->
  <section aria-label="Conversation" tabindex="0" bind:this={scroller} {onscroll}>
    <div class="messages vstack" ontogglecapture={() => (following = false)} {@attach follow}>
      {#each parts as part, partIndex (part[0]?.[0]?.id)}
        <div class={['part vstack', partIndex < parts.length - 1 && 'earlier']}>
          {#each part as group, indexInPart (group[0]?.id)}
            {const index = $derived(partIndex * GROUPS_PER_PART + indexInPart)}
            <div class={['group vstack', index < groups.length - 1 && 'earlier']}>
              {#each group as message (message.id)}
                {#if message.role === 'user'}
                  <Prompt prompt={message} />
                {:else}
                  <Answer
                    answer={message}
                    isLast={message.id === lastId}
                    isRecent={index >= firstRecentGroup}
                  />
                {/if}
                {#if thread.compacted?.throughId === message.id}
                  <Disclosure>
                    {#snippet summary()}<span class="muted">
                        The model sees a summary of the messages above
                      </span>{/snippet}
                    <Markdown text={thread.compacted.summary} />
                  </Disclosure>
                {/if}
              {/each}
            </div>
          {/each}
        </div>
      {/each}
      {#if batch && !thread.busy && thread.lastAnswer?.state === 'complete'}
        <NextFiles remaining={batch.remaining} />
      {/if}
    </div>
  </section>
  {#if !atEnd && !following}
    <div class="jump floating"><IconButton icon={ArrowDown} label="Go to the end" onclick={toEnd} /></div>
  {/if}
</div>

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 96px;
  }
  section {
    position: absolute;
    inset: 0;
    overflow: hidden auto;
  }
  .messages,
  .part,
  .group {
    gap: 8px;
  }
  .messages {
    padding: 12px;
  }
  .part,
  .group {
    margin: 0 -4px;
    padding: 0 4px;
  }
  .part {
    contain-intrinsic-size: auto 18000px;
  }
  .group {
    contain-intrinsic-size: auto 3600px;
  }
  /* Each message out of view would still cost a little at every frame. A group, or a part, costs as much as one. */
  .earlier {
    content-visibility: auto;
  }
  .jump {
    position: absolute;
    right: 16px;
    bottom: 8px;
    z-index: auto;
    display: flex;
  }
</style>
