<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import MessageSquareDashed from '@lucide/svelte/icons/message-square-dashed';
  import type { Comment } from '#contract/comment.ts';
  import { commands } from '../../commands/index.ts';
  import { EmptyState, gistOf, Kbd, ProblemView, TreeList } from '../../ui/index.ts';
  import { NoteRow } from '../findings/index.ts';
  import CommentCard from './CommentCard.svelte';
  import { getComments } from './comments.svelte.ts';

  const comments = getComments();
  const rows = $derived(comments.all.map((comment) => ({ id: comment.id, depth: 0, comment })));
  const [keys] = $derived(commands.keysOf('comment.add'));

  function asideOf({ id, outdated, side }: Comment): string {
    const words = [
      comments.drafts.has(id) && 'draft',
      outdated ? comments.outdatedWords.toLowerCase() : side === 'base' && 'old side',
    ];
    return words.filter(Boolean).join(', ');
  }
</script>

{#if comments.problem}
  <div class="padded"><ProblemView problem={comments.problem} onretry={comments.reload} /></div>
{/if}

{#if rows.length > 0}
  <TreeList
    label="Comments"
    {rows}
    selected={comments.currentId}
    onpick={({ comment }, confirmed) => comments.open(comment, confirmed)}
  >
    {#snippet row({ comment })}
      {const draft = $derived(comments.drafts.get(comment.id))}
      {const Glyph = $derived(draft || comment.outdated ? MessageSquareDashed : MessageSquare)}
      <NoteRow
        note={comment}
        text={gistOf((draft ?? comment).body) || 'Nothing written yet'}
        aside={asideOf(comment)}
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
  .orphan {
    max-height: 60%;
    overflow: auto;
    border-top: 1px solid var(--border);
  }
</style>
