<script lang="ts">
  import type { Comment } from '#contract/comment.ts';
  import { DiffLines, showEdit, SuggestedFix } from '../chat/index.ts';
  import { CodeLine } from '../diff/index.ts';
  import { getComments } from './comments.svelte.ts';
  import { isApplied } from './wording.ts';

  /** What a comment suggests, and what has become of the code that it was written on. */
  let { comment }: { comment: Comment } = $props();

  const comments = getComments();
  const { path, code, suggestion, fix } = $derived(comment);
  const now = $derived(comments.showsChanges ? comment.changed?.code : undefined);
</script>

{#snippet difference(label: string, replace: string)}
  <section aria-label={label}>
    <p class="muted small">{label}</p>
    <DiffLines file={showEdit({ path, search: `${code}\n`, replace })} />
  </section>
{/snippet}

{#if suggestion !== undefined && fix}
  <div><SuggestedFix edits={fix.edits} progress="whole" /></div>
{:else if suggestion !== undefined && !isApplied(comment)}
  {@render difference('Suggested', suggestion)}
{/if}

{#if typeof now === 'string'}
  {@render difference('Changed since the comment', now && `${now}\n`)}
{:else if comment.outdated && code}
  <blockquote>
    {#each code.split('\n') as text, index (index)}<CodeLine {text} language="" />{/each}
  </blockquote>
{/if}

<style>
  section,
  div {
    margin-top: 6px;
  }
  section {
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }
  p {
    padding: 3px 8px;
    border-bottom: 1px solid var(--border);
  }
  blockquote {
    margin: 2px 0 4px;
    padding: 4px 8px;
    border-left: 2px solid var(--border);
    background: var(--surface);
    color: var(--text-muted);
  }
</style>
