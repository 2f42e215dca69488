<script lang="ts">
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import type { ForgeWords } from '#contract/forges.ts';
  import { EmptyState, Loaded, Spinner } from '../../ui/index.ts';
  import { ForgeProblem, PullHeading } from '../pulls/index.ts';
  import type { RangeChoice } from './choice.svelte.ts';
  import Preview from './Preview.svelte';

  let { choice, words }: { choice: RangeChoice; words: Pick<ForgeWords, 'pull' | 'sign'> } = $props();
  const { value, problem, loading, slow, reload } = $derived(choice.fetchedPull);
</script>

{#if choice.pull === undefined}
  <EmptyState
    icon={GitPullRequest}
    title="Choose a {words.pull}"
    detail="Its commits are fetched and compared on this machine. Nothing is posted until you say so."
  />
{:else if problem}
  <div class="problem">
    <ForgeProblem {problem} asked={{ repo: choice.repo.root, pull: choice.pull }} onretry={reload} />
  </div>
{:else if loading}
  {#if slow}<p class="fetching muted hstack" role="status"><Spinner />Fetching the {words.pull}…</p>{/if}
{:else if value}
  <div class="head"><PullHeading pull={value.pull} /></div>
  <div class="preview vstack" aria-busy={choice.preview.loading}>
    {#if !choice.preview.loading}
      <Loaded resource={choice.preview}>
        {#snippet children(summary)}
          {#if summary.files.length > 0}
            <Preview {summary} />
          {:else}
            <EmptyState icon={GitCompareArrows} title="This {value.pull.forge.pull} changes no file" />
          {/if}
        {/snippet}
      </Loaded>
    {/if}
  </div>
{/if}

<style>
  .head,
  .problem {
    padding: 12px 16px;
  }
  .head {
    border-bottom: 1px solid var(--border);
  }
  .fetching {
    margin: auto;
  }
  .preview {
    flex: 1 0 160px;
    min-height: 0;
  }
</style>
