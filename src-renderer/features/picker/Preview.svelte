<script lang="ts">
  import { VList } from 'virtua/svelte';
  import type { ChangeSummary } from '#contract/change.ts';
  import { count } from '#contract/wording.ts';
  import { LineCounts, PathLabel } from '../../ui/index.ts';
  import { CommitLine, StatusBadge } from '../workspace/index.ts';

  let { summary }: { summary: ChangeSummary } = $props();

  const commits = $derived(summary.commits.toReversed());
</script>

{#if commits.length > 0}
  <section aria-label="Commits" class="commits" style:--rows={commits.length}>
    <h3 class="small hstack">{count(commits.length, 'commit')}</h3>
    <VList data={commits} getKey={({ id }) => id} itemSize={24} tabindex={0}>
      {#snippet children(commit)}<div class="row hstack"><CommitLine {commit} /></div>{/snippet}
    </VList>
  </section>
{/if}

<section aria-label="Changed files" class="grow">
  <h3 class="small hstack">
    {count(summary.files.length, 'file')}
    <LineCounts additions={summary.additions} deletions={summary.deletions} />
  </h3>
  <VList data={summary.files} getKey={({ path, status }) => status + path} itemSize={24} tabindex={0}>
    {#snippet children({ path, status, additions, deletions })}
      <div class="row hstack">
        <StatusBadge {status} />
        <PathLabel {path} />
        <span class="small at-end"><LineCounts {additions} {deletions} /></span>
      </div>
    {/snippet}
  </VList>
</section>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    min-height: 0;
  }
  .commits {
    flex: none;
    height: min(42%, 36px + var(--rows) * var(--row-height));
    padding-bottom: 4px;
    border-bottom: 1px solid var(--border);
  }
  h3,
  .row {
    height: var(--row-height);
    padding: 0 16px;
  }
  h3 {
    justify-content: space-between;
    margin-top: 6px;
  }
</style>
