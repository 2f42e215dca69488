<script lang="ts">
  import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import { count } from '#contract/wording.ts';
  import { Button, Checkbox, EmptyState, Loaded, Notice } from '../../ui/index.ts';
  import BaseField from './BaseField.svelte';
  import type { RangeChoice } from './choice.svelte.ts';
  import Preview from './Preview.svelte';

  let { choice }: { choice: RangeChoice } = $props();
  let baseField = $state<ReturnType<typeof BaseField>>();

  const upstream = $derived(
    choice.branches.value?.branches.find(({ name }) => name === choice.branch)?.upstream,
  );
  const needsCommit = $derived(
    choice.base && 'commit' in choice.base && !choice.range && !choice.baseCommit.loading,
  );
</script>

<header class="vstack">
  {#if choice.branch !== undefined}
    <h3 class="truncate">{choice.branch}</h3>
    <BaseField {choice} branch={choice.branch} bind:this={baseField} />
  {:else if choice.target}
    <h3>Uncommitted changes</h3>
    <p class="muted">Staged, unstaged and untracked files, as they are when the review starts.</p>
    <div>
      <Checkbox bind:checked={choice.withCommits}>Include the branch’s commits</Checkbox>
    </div>
  {/if}

  {#if upstream && upstream.behind > 0}
    <Notice tone="warning">
      <p>{choice.branch} is {count(upstream.behind, 'commit')} behind {upstream.name}.</p>
      {#snippet actions()}
        <Button size="small" onclick={() => (choice.target = { kind: 'branch', name: upstream.name })}>
          Review the remote branch instead
        </Button>
      {/snippet}
    </Notice>
  {/if}
</header>

<div
  class={['preview vstack', { stale: choice.preview.slow && choice.preview.value }]}
  aria-busy={choice.preview.loading}
>
  {#if needsCommit}
    <EmptyState
      icon={GitCommitHorizontal}
      title="Choose a commit"
      detail="Paste its SHA, or search by message or author."
    />
  {:else}
    <Loaded resource={choice.preview} skeletonRows={10}>
      {#snippet children(summary)}
        {#if summary.files.length > 0}
          {#key summary}<Preview {summary} />{/key}
        {:else if choice.branch === undefined}
          <EmptyState icon={GitCompareArrows} title="Nothing is uncommitted" />
        {:else}
          <EmptyState
            icon={GitCompareArrows}
            title="No changes between {summary.range.baseRef} and {summary.range.branch}"
            detail="Pick another branch, or review this one from a commit of your choice."
          >
            <Button onclick={() => baseField?.search('commits')}>Choose a commit</Button>
          </EmptyState>
        {/if}
      {/snippet}
    </Loaded>
  {/if}
</div>

<style>
  header {
    gap: 8px;
    padding: 12px 16px;
    border-bottom: 1px solid var(--border);
  }
  h3 {
    font-size: var(--font-lg);
  }
  .preview {
    flex: 1 0 160px;
    min-height: 0;
  }
  .stale {
    opacity: 0.5;
  }
</style>
