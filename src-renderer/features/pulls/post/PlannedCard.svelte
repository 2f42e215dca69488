<script lang="ts">
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import { tick } from 'svelte';
  import type { PlannedComment } from '#contract/pulls.ts';
  import { placeOf, rangeOf } from '#contract/review-wording.ts';
  import { Badge, Button, Checkbox, gistOf, PathLabel, Prose } from '../../../ui/index.ts';
  import { SEVERITY_LOOKS } from '../../findings/index.ts';
  import ForgeText from '../ForgeText.svelte';
  import type { Posting } from './posting.svelte.ts';

  const OWN = { word: 'Your comment', icon: MessageSquare, color: 'var(--text-muted)' };

  let { comment, posting }: { comment: PlannedComment; posting: Posting } = $props();

  const look = $derived(comment.severity ? SEVERITY_LOOKS[comment.severity] : OWN);
  const body = $derived(posting.bodyOf(comment));
  const isKept = $derived(!posting.isDropped(comment));
  const place = $derived(comment.anchor ? rangeOf(comment.anchor) : placeOf(comment));
  const outdatedEdit = $derived(posting.outdatedEditOf(comment));
  let isEditing = $state(false);
  let field = $state<HTMLElement>();

  async function toggleEditing(): Promise<void> {
    isEditing = !isEditing;
    await tick();
    field?.focus();
  }
</script>

<li aria-label="{look.word} at {place}" class={{ dropped: !isKept }}>
  <div class="head small hstack-tight">
    <Checkbox
      aria-label="Post the comment at {place}"
      bind:checked={() => isKept, (keep) => posting.setDropped([comment], !keep)}
    />
    <look.icon size={14} color={look.color} aria-label={look.word} />
    <PathLabel path={place} />
    {#if !isKept}
      {#if comment.wasSentToAgent}
        <Badge title="It is posted only if you tick it.">Sent to your agent</Badge>
      {:else}
        <Badge>Dropped</Badge>
      {/if}
      <span class="muted truncate grow"><Prose text={comment.title || gistOf(body)} /></span>
    {:else}
      {#if comment.replaces}
        <Badge title="You edited it after it was posted.">Updates the posted comment</Badge>
      {:else if !comment.anchor}
        <Badge title="It is minor, or not on a line of the diff.">
          {comment.origin === 'finding' ? 'In the summary' : 'In the review’s text'}
        </Badge>
      {/if}
      {#if body !== comment.body}<Badge tone="accent">Edited</Badge>{/if}
      <span class="grow"></span>
      {#if isEditing}
        <Button size="small" variant="ghost" onclick={() => posting.setBody(comment, comment.body)}>
          Revert
        </Button>
      {/if}
      <Button size="small" variant="ghost" onclick={toggleEditing}>{isEditing ? 'Done' : 'Edit'}</Button>
    {/if}
  </div>
  {#if isKept}
    <div class="text one-column">
      {#if isEditing}
        <textarea
          class="field mono autosize"
          aria-label="Comment at {place}"
          bind:this={field}
          bind:value={() => body, (text) => posting.setBody(comment, text)}></textarea>
      {:else}
        <ForgeText text={body} ifEmpty="Empty." />
      {/if}
      {#if outdatedEdit !== undefined}
        <p class="outdated muted small hstack">
          This text changed after you edited it here.
          <Button size="small" title={outdatedEdit} onclick={() => posting.setBody(comment, outdatedEdit)}>
            Use my earlier edit
          </Button>
        </p>
      {/if}
    </div>
  {/if}
</li>

<style>
  li {
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--panel);
  }
  .dropped {
    border-style: dashed;
    background: none;
  }
  .head {
    height: 32px;
    padding: 0 4px 0 8px;
  }
  .text {
    padding: 0 12px 10px;
  }
  .outdated {
    margin-top: 8px;
  }
  textarea {
    min-height: 80px;
    max-height: 320px;
    line-height: var(--code-line-height);
  }
</style>
