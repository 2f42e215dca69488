<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import { agentNameOf, type Comment } from '#contract/comment.ts';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { printableName } from '#contract/printable.ts';
  import { Badge, timeAgo } from '../../ui/index.ts';
  import { Markdown } from '../chat/index.ts';
  import { CardForm } from '../findings/index.ts';
  import { getComments } from './comments.svelte.ts';

  let { comment }: { comment: Comment } = $props();

  const { replies } = getComments();
  const draft = $derived(replies.draftFor(comment));
  let problem = $state.raw<Problem>();
  let isSaving = $state(false);

  async function save(): Promise<void> {
    if (isSaving) return;
    [isSaving, problem] = [true, undefined];
    await replies.save(comment).catch((error: unknown) => (problem = problemOf(error)));
    isSaving = false;
  }
</script>

{#if comment.replies.length > 0}
  <ol aria-label="Replies">
    {#each comment.replies as reply, index (index)}
      {const agent = $derived(agentNameOf(reply))}
      <li class="one-column">
        <p class="small hstack-tight">
          <strong class="truncate">{printableName(agent ?? reply.who)}</strong>
          {#if agent !== null}<Badge><Bot size={11} />Agent</Badge>{/if}
          <span class="muted">{timeAgo(reply.at)}</span>
        </p>
        <Markdown text={reply.body} />
      </li>
    {/each}
  </ol>
{/if}

{#if draft !== undefined}
  <CardForm
    id={comment.id}
    action="Reply"
    cancelLabel={draft.trim() === '' ? 'Cancel' : 'Discard'}
    {problem}
    isUntouched={draft.trim() === ''}
    onsubmit={save}
    oncancel={() => replies.discard(comment)}
  >
    <textarea
      class="field"
      data-autofocus
      aria-label="Reply"
      readonly={isSaving}
      bind:value={() => draft, (text) => replies.setDraft(comment, text)}></textarea>
  </CardForm>
{/if}

<style>
  ol {
    list-style: none;
  }
  li {
    gap: 2px;
    margin-top: 8px;
    padding-left: 10px;
    border-left: 2px solid var(--border);
  }
  p {
    white-space: nowrap;
  }
</style>
