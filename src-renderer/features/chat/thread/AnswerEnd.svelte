<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import RotateCw from '@lucide/svelte/icons/rotate-cw';
  import { costLabel, describeUsage, shortTokens } from '#contract/amounts.ts';
  import { answerText, type AnswerMessage, type AnswerState } from '#contract/chat-message.ts';
  import { commands } from '../../../commands/index.ts';
  import {
    Badge,
    Button,
    copyText,
    IconButton,
    isSaidInBanner,
    Notice,
    ProblemView,
    Prose,
  } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';

  const MARKS: Partial<Record<AnswerState, string>> = {
    stopped: 'Stopped',
    interrupted: 'Interrupted',
    cutOff: 'Cut off',
    refused: 'Refused',
    failed: 'Failed',
  };

  let { answer, isLast }: { answer: AnswerMessage; isLast: boolean } = $props();
  const chat = getChat();
  const { usage, problem, state: ending } = $derived(answer);
  const text = $derived(answerText(answer));
  const mark = $derived(MARKS[ending]);
  const missing = $derived(answer.citations.filter(({ target }) => !target));
  const canRetry = $derived(isLast && !chat.thread.busy);
</script>

{#if mark}
  <p class="small muted hstack-tight">
    <Badge tone={ending === 'failed' ? 'danger' : 'warning'}>{mark}</Badge>
    {text.trim() === '' ? 'No answer arrived.' : 'This answer is incomplete.'}
  </p>
{/if}
{#if problem && ending === 'failed' && isLast}
  <ProblemView {problem} onretry={canRetry ? chat.retry : undefined}>
    {#if problem.hint.includes('Settings')}
      <Button size="small" onclick={() => commands.run('settings.open')}>Open settings</Button>
    {/if}
  </ProblemView>
{:else if problem && !isSaidInBanner(problem)}
  <p class="small muted"><Prose text={isLast ? `${problem.message} ${problem.hint}` : problem.message} /></p>
{/if}
{#each answer.notices as notice, index (index)}
  <Notice tone="warning"><p class="small"><Prose text={notice} /></p></Notice>
{/each}
{#if missing.length > 0}
  <Notice tone="warning">
    {#each missing as { text, reason }, index (index)}
      <p class="small">
        <code>{text}</code> was not found. <span class="muted"><Prose text={reason ?? ''} /></span>
      </p>
    {/each}
  </Notice>
{/if}

<footer class="small numeric hstack-tight">
  {#if usage && usage.inputTokens > 0}
    <span class="truncate muted" title="{answer.model}, {describeUsage(usage)}">
      {shortTokens(usage.inputTokens)} in ({Math.floor((100 * usage.cacheReadTokens) / usage.inputTokens)}%
      cached) · {shortTokens(usage.outputTokens)} out · {costLabel(usage.costUsd)}
    </span>
  {:else}
    <span class="truncate muted" title={answer.model}>No usage reported</span>
  {/if}
  {#if text !== ''}
    <IconButton
      icon={Copy}
      size="small"
      label="Copy answer"
      onclick={() => copyText(text, 'Answer copied')}
    />
  {/if}
  {#if canRetry && ending === 'complete'}
    <IconButton icon={RotateCw} size="small" label="Answer again" onclick={chat.retry} />
  {:else if canRetry && ending !== 'failed'}
    <Button size="small" onclick={chat.retry}>Retry</Button>
  {/if}
</footer>

<style>
  footer {
    gap: 2px;
    min-height: var(--row-height);
    margin-top: -4px;
  }
  footer > span {
    margin-right: auto;
  }
</style>
