<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Reply from '@lucide/svelte/icons/reply';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { isOpen, isOwnComment, type Comment } from '#contract/comment.ts';
  import { sourceWords } from '#contract/review-wording.ts';
  import { Badge, Prose } from '../../ui/index.ts';
  import { Markdown } from '../chat/index.ts';
  import { Card, CardAction, getFindings, getTriage, SEVERITY_LOOKS } from '../findings/index.ts';
  import CommentCode from './CommentCode.svelte';
  import CommentForm from './CommentForm.svelte';
  import { getComments } from './comments.svelte.ts';
  import Replies from './Replies.svelte';
  import { gistOfComment, placeWords, sentWords } from './wording.ts';

  let { comment }: { comment: Comment } = $props();

  const triage = getTriage();
  const comments = getComments();
  const findings = getFindings();
  /** A finding that still stands shows its own text. */
  const hasFindingCard = $derived(findings.inDiff.some(({ id }) => id === comment.findingId));
  const draft = $derived(comments.drafts.get(comment.id));
  const isSaved = $derived(comments.isSaved(comment.id));
  const isReplying = $derived(comments.replies.draftFor(comment) !== undefined);
  const { word, color } = $derived(SEVERITY_LOOKS[comment.severity]);
  const place = $derived(placeWords(comment));
  const changeWords = $derived(comments.describeChange(comment));
  const status = $derived(comment.status);
  /** The reviewer's own choice, which lasts until the comment is resolved or reopened. */
  let isUnfolded = $derived(status === 'open');
  const isShown = $derived(isUnfolded || draft !== undefined || isReplying);
</script>

{#snippet actions()}
  <CardAction label="Reply" icon={Reply} command="comment.reply" run={() => comments.reply(comment)} />
  <CardAction
    label={isOpen(comment) ? 'Resolve' : 'Reopen'}
    icon={isOpen(comment) ? Check : RotateCcw}
    command="comment.resolve"
    run={() => comments.toggleResolved(comment)}
  />
  {#if isOwnComment(comment)}
    <CardAction label="Edit" icon={Pencil} command="triage.edit" run={() => comments.edit(comment)} />
  {/if}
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
  label="{!isSaved ? 'Draft' : isOpen(comment) ? 'Comment' : 'Resolved comment'} on {place}"
  tone="var(--accent)"
  onchoose={() => comments.choose(comment)}
  actions={isShown && !draft && !isReplying ? actions : undefined}
>
  {#snippet head()}
    {#if isOpen(comment)}
      <MessageSquare size={14} color="var(--accent)" />
      <strong class="truncate">
        {!isSaved ? 'New comment' : isOwnComment(comment) ? sourceWords(comment) : 'Finding'}
      </strong>
      <span class="muted truncate grow">{comment.outdated ? '' : `on ${place}`}</span>
      {#if changeWords}<Badge tone="warning">{changeWords}</Badge>{/if}
      {#if !draft}
        {#if comment.sent.length > 0}<Badge>{sentWords(comment)}</Badge>{/if}
        <span style:color>{word}</span>
      {:else if !comments.isUntouched(draft)}<Badge>Draft</Badge>{/if}
    {:else}
      <CircleCheck size={14} color="var(--success)" />
      <strong>Resolved</strong>
      <span class="muted truncate grow">
        {#if !isShown}<Prose text={gistOfComment(comment)} />{/if}
      </span>
      <button class="link" aria-expanded={isShown} onclick={() => (isUnfolded = !isUnfolded)}>
        {isShown ? 'Hide' : 'Show'}
      </button>
    {/if}
  {/snippet}

  {#if draft}
    {#if comment.outdated}<CommentCode {comment} />{/if}
    <CommentForm {draft} />
  {:else if isShown}
    {#if isOwnComment(comment)}
      {#if comment.body}<Markdown text={comment.body} />{/if}
    {:else}
      <strong><Prose text={comment.title} /></strong>
      {#if !hasFindingCard}<p><Prose text={comment.body} /></p>{/if}
    {/if}
    <CommentCode {comment} />
    <Replies {comment} />
  {/if}
</Card>

<style>
  p {
    white-space: pre-wrap;
  }
  button {
    min-height: var(--row-height);
  }
</style>
