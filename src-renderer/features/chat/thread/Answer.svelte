<script lang="ts">
  import type { AnswerMessage } from '#contract/chat-message.ts';
  import { Spinner } from '../../../ui/index.ts';
  import SuggestedFix from '../fixes/SuggestedFix.svelte';
  import Markdown from '../markdown/Markdown.svelte';
  import { getChat } from '../state/chat.svelte.ts';
  import { toBlocks } from './answer-blocks.ts';
  import AnswerEnd from './AnswerEnd.svelte';
  import ToolCalls from './ToolCalls.svelte';

  interface Props {
    answer: AnswerMessage;
    isLast: boolean;
    /** Near the end of the conversation, so that its group may be in view while an answer streams. */
    isRecent: boolean;
  }

  let { answer, isLast, isRecent }: Props = $props();
  const chat = getChat();
  const blocks = $derived(toBlocks(answer.parts));
  const streaming = $derived(answer.state === 'streaming');
</script>

<article aria-label="Answer" aria-busy={streaming} class={['vstack', { recent: isRecent, earlier: !isLast }]}>
  {#each blocks as block, index (index)}
    {#if block.type === 'markdown'}
      <Markdown
        text={block.text}
        citations={answer.citations}
        unfinished={answer.state !== 'complete' && index === blocks.length - 1}
      />
    {:else if block.type === 'tools'}
      <ToolCalls calls={block.calls} {streaming} />
    {:else}
      <SuggestedFix
        edits={block.edits}
        progress={streaming ? 'arriving' : block.complete ? 'whole' : 'cutOff'}
      />
    {/if}
  {/each}
  {#if streaming}
    <p class="muted small hstack-tight">
      <Spinner size={12} />
      {chat.thread.status ?? (blocks.length === 0 ? 'Waiting for the model…' : 'Answering…')}
    </p>
  {:else}
    <AnswerEnd {answer} {isLast} />
  {/if}
</article>

<style>
  article {
    gap: 8px;
    margin: 0 -4px 4px;
    padding: 0 4px;
  }
  /* The browser checks every element with either property at every frame, even inside a group that it skips. */
  .recent {
    contain-intrinsic-size: auto 320px;
  }
  /* Out of view it is neither laid out nor painted. */
  .recent.earlier {
    content-visibility: auto;
  }
  p {
    min-height: var(--row-height);
  }
</style>
