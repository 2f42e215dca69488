<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { Segmented } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { ViewChoice } from './view-choice.svelte.ts';
  import { summaryOf } from './wording.ts';

  const LABELS = { packages: 'Packages', cells: 'Cells', rendered: 'Rendered' };

  /** Says what kind of file this is, and switches between its text and its other view. */
  let { view }: { view: ViewChoice } = $props();

  const summary = $derived(summaryOf(view));
  const { other, showsText, file } = $derived({
    other: view.other,
    showsText: view.showsText,
    file: view.file,
  });
  const isUnreadable = $derived([file.packages, file.notebook].some((one) => one?.kind === 'unreadable'));
  const workspace = getWorkspace();
  /** Among moves, the imports that changed come first, and the longest edit is the one to find. */
  const largestEdit = $derived(
    view.classified?.moved.length
      ? view.classified.realLines.toSorted((a, b) => b.endLine - b.line - (a.endLine - a.line))[0]
      : undefined,
  );
</script>

{#if other === 'folded' ? showsText : other || summary}
  <div class="bar hstack small" role="note">
    {#if isUnreadable}<TriangleAlert size={14} color="var(--warning)" />{/if}
    <span class={{ muted: !summary }}>{summary ?? 'Markdown'}</span>
    {#if other === 'folded'}
      <button class="link" onclick={() => view.choose(false)}>Hide the diff</button>
    {:else if largestEdit}
      {const { side, line } = $derived(largestEdit)}
      <button class="link" onclick={() => workspace.open({ path: file.path, side, line, focus: true })}>
        Go to the largest edit
      </button>
    {:else if other}
      <span class="at-end hstack">
        <Segmented
          label="Show as"
          size="small"
          options={[
            { value: 'other', label: LABELS[other] },
            { value: 'text', label: 'Text' },
          ]}
          bind:value={() => (showsText ? 'text' : 'other'), (value) => view.choose(value === 'text')}
        />
      </span>
    {/if}
  </div>
{/if}

<style>
  .bar {
    flex: none;
    min-height: 33px;
    padding: 4px 8px 4px 12px;
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
