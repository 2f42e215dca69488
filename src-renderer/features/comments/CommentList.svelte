<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import MessageSquareDashed from '@lucide/svelte/icons/message-square-dashed';
  import Send from '@lucide/svelte/icons/send';
  import { atPresentLines, isOpen, replierWords, type Comment } from '#contract/comment.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, EmptyState, gistOf, Kbd, ProblemView, TreeList } from '../../ui/index.ts';
  import { NoteRow } from '../findings/index.ts';
  import CommentCard from './CommentCard.svelte';
  import { getComments } from './comments.svelte.ts';
  import { gistOfComment, sentWords } from './wording.ts';

  const comments = getComments();
  const rows = $derived(comments.all.map((comment) => ({ id: comment.id, depth: 0, comment })));
  const resolved = $derived(comments.all.filter((comment) => !isOpen(comment)).length);
  const [keys] = $derived(commands.keysOf('comment.add'));

  function asideOf(comment: Comment): string {
    if (!isOpen(comment)) return 'resolved';
    const words = [
      comments.drafts.has(comment.id) && 'draft',
      comments.describeChange(comment) ?? (comment.side === 'base' && 'old side'),
      comments.isSaved(comment.id) && sentWords(comment),
    ];
    return words.filter(Boolean).join(', ').toLowerCase();
  }

  function lastReplyOf(comment: Comment): string | undefined {
    const reply = isOpen(comment) ? comment.replies.at(-1) : undefined;
    return reply && `${replierWords(reply)}: ${gistOf(reply.body)}`;
  }
</script>

{#if comments.problem}
  <div class="padded"><ProblemView problem={comments.problem} onretry={comments.reload} /></div>
{/if}

{#if rows.length > 0}
  <div class="summary hstack small">
    <span class="muted numeric truncate grow">
      {comments.open.length} open{resolved > 0 ? `, ${resolved} resolved` : ''}
    </span>
    <Button size="small" icon={Send} onclick={() => commands.run('agent.send')}>Send to agent…</Button>
  </div>
  <TreeList
    label="Comments"
    {rows}
    selected={comments.currentId}
    onpick={({ comment }, confirmed) => comments.reveal(comment, confirmed)}
  >
    {#snippet row({ comment })}
      {const draft = $derived(comments.drafts.get(comment.id))}
      {const Glyph = $derived(
        !isOpen(comment) ? CircleCheck : draft || comment.outdated ? MessageSquareDashed : MessageSquare,
      )}
      <NoteRow
        note={comments.showsChanges ? atPresentLines(comment) : comment}
        text={gistOfComment(draft ?? comment)}
        aside={asideOf(comment)}
        remark={lastReplyOf(comment)}
      >
        {#snippet icon()}<Glyph size={14} color="var(--text-muted)" />{/snippet}
      </NoteRow>
    {/snippet}
  </TreeList>
  {#if comments.orphan}
    {#key comments.orphan.id}<div class="padded orphan"><CommentCard comment={comments.orphan} /></div>{/key}
  {/if}
{:else if comments.saved}
  <EmptyState
    icon={MessageSquare}
    title="No comments yet"
    detail="Click the plus beside a line. A comment follows its code through new commits and rebases."
  >
    {#if keys}<p class="muted small">Or select some lines and press <Kbd {keys} /></p>{/if}
  </EmptyState>
{/if}

<style>
  .padded {
    flex: none;
    padding: 12px;
  }
  .summary {
    flex: none;
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
  }
  .orphan {
    max-height: 60%;
    overflow: auto;
    border-top: 1px solid var(--border);
  }
</style>
