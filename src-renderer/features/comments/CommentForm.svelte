<script lang="ts">
  import Diff from '@lucide/svelte/icons/diff';
  import { Button, toastProblem } from '../../ui/index.ts';
  import { CardForm, SeveritySelect } from '../findings/index.ts';
  import { getComments } from './comments.svelte.ts';
  import type { Draft } from './draft.svelte.ts';

  let { draft }: { draft: Draft } = $props();

  const comments = getComments();
  const isUntouched = $derived(comments.isUntouched(draft));
  const isSuggesting = $derived(draft.suggestion !== undefined);
  let lines = $state<HTMLTextAreaElement>();

  async function toggleSuggestion(): Promise<void> {
    if (isSuggesting) return draft.change({ suggestion: undefined });
    await draft.suggest().catch(toastProblem);
    lines?.focus();
  }
</script>

<CardForm
  id={draft.start.id}
  action={comments.isSaved(draft.start.id) ? 'Save' : 'Comment'}
  cancelLabel={isUntouched ? 'Cancel' : 'Discard'}
  problem={draft.problem}
  {isUntouched}
  onsubmit={() => comments.save(draft)}
  oncancel={() => comments.discard(draft)}
>
  {#if isSuggesting}
    <textarea
      class="field mono"
      data-autofocus
      aria-label="Suggested lines"
      placeholder="Empty, to delete these lines"
      spellcheck="false"
      readonly={draft.isSaving}
      bind:this={lines}
      bind:value={() => draft.suggestion, (suggestion) => draft.change({ suggestion })}></textarea>
  {/if}
  <textarea
    class="field"
    data-autofocus
    aria-label="Comment"
    placeholder={isSuggesting ? 'Say why, if you like' : 'Write a comment, in Markdown if you like'}
    readonly={draft.isSaving}
    bind:value={() => draft.body, (body) => draft.change({ body })}></textarea>
  {#snippet extras()}
    <SeveritySelect bind:value={() => draft.severity, (severity) => draft.change({ severity })} />
    {#if draft.canSuggest || isSuggesting}
      <Button variant="ghost" size="small" icon={Diff} onclick={toggleSuggestion}>
        {isSuggesting ? 'Remove the suggestion' : 'Suggest a change'}
      </Button>
    {/if}
  {/snippet}
</CardForm>

<style>
  textarea.mono {
    background: var(--added-line);
    line-height: var(--code-line-height);
    white-space: pre;
    tab-size: 4;
  }
</style>
