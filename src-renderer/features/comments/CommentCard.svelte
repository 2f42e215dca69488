<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { sourceWords } from '#contract/review-wording.ts';
  import type { Comment } from '#contract/comment.ts';
  import { Badge } from '../../ui/index.ts';
  import { Markdown } from '../chat/index.ts';
  import {
    Card,
    CardAction,
    CardForm,
    getTriage,
    SEVERITY_LOOKS,
    SeveritySelect,
  } from '../findings/index.ts';
  import { getComments } from './comments.svelte.ts';

  let { comment }: { comment: Comment } = $props();

  const triage = getTriage();
  const comments = getComments();
  const draft = $derived(comments.drafts.get(comment.id));
  const isSaved = $derived(comments.isSaved(comment.id));
  const { word, color } = $derived(SEVERITY_LOOKS[comment.severity]);
  const place = $derived.by(() => {
    const { side, line, endLine, outdated } = comment;
    if (line === null) return outdated ? 'code that is gone' : 'the whole file';
    const lines = endLine !== null && endLine > line ? `lines ${line} to ${endLine}` : `line ${line}`;
    return side === 'base' ? `old ${lines}` : lines;
  });
</script>

{#snippet actions()}
  <CardAction label="Edit" icon={Pencil} command="triage.edit" run={() => comments.edit(comment)} />
  <CardAction
    label="Ask the model"
    icon={MessagesSquare}
    command="triage.discuss"
    run={() => triage.discuss(comment)}
  />
  <CardAction label="Delete" icon={Trash} command="comment.delete" run={() => comments.delete(comment)} />
{/snippet}

<Card
  id={comment.id}
  label="{isSaved ? 'Comment' : 'Draft'} on {place}"
  tone="var(--accent)"
  onchoose={() => comments.choose(comment)}
  actions={draft ? undefined : actions}
>
  {#snippet head()}
    <MessageSquare size={14} color="var(--accent)" />
    <strong class="truncate">{isSaved ? sourceWords(comment) : 'New comment'}</strong>
    <span class="muted truncate grow">{comment.outdated ? '' : `on ${place}`}</span>
    {#if comment.outdated}<Badge tone="warning">{comments.outdatedWords}</Badge>{/if}
    {#if !draft}<span style:color>{word}</span>{:else if !comments.isUntouched(draft)}<Badge>
        Draft
      </Badge>{/if}
  {/snippet}

  {#if comment.outdated && comment.code}<pre>{comment.code}</pre>{/if}
  {#if draft}
    <CardForm
      id={comment.id}
      action={isSaved ? 'Save' : 'Comment'}
      cancelLabel={comments.isUntouched(draft) ? 'Cancel' : 'Discard'}
      problem={draft.problem}
      isUntouched={comments.isUntouched(draft)}
      onsubmit={() => comments.save(draft)}
      oncancel={() => comments.discard(draft)}
    >
      <textarea
        class="field"
        data-autofocus
        aria-label="Comment"
        placeholder="Write a comment, in Markdown if you like"
        readonly={draft.isSaving}
        bind:value={() => draft.body, (body) => draft.change({ body })}></textarea>
      {#snippet extras()}
        <SeveritySelect bind:value={() => draft.severity, (severity) => draft.change({ severity })} />
      {/snippet}
    </CardForm>
  {:else}
    <Markdown text={comment.body} />
  {/if}
</Card>

<style>
  pre {
    margin: 2px 0 4px;
    padding: 4px 8px;
    border-left: 2px solid var(--border);
    background: var(--surface);
    color: var(--text-muted);
    white-space: pre-wrap;
    tab-size: 4;
  }
</style>
