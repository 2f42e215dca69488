<script lang="ts">
  import type { RepoInfo } from '#contract/repo.ts';
  import { client, Resource } from '../client/index.ts';
  import { commands } from '../commands/index.ts';
  import type { BranchNames } from '../features/compare/index.ts';
  import { Button, ProblemView, Spinner } from '../ui/index.ts';
  import CompareView from './CompareView.svelte';

  let { repo, names }: { repo: RepoInfo; names: BranchNames } = $props();

  const comparison = new Resource((signal) =>
    client.compare.branches({ repo: repo.root, ...names }, { signal }),
  );
</script>

{#snippet close()}
  <Button size="small" onclick={() => commands.run('compare.close')}>Close comparison</Button>
{/snippet}

{#each comparison.value ? [comparison.value] : [] as found (found)}
  <CompareView {repo} {found} {close} />
{:else}
  <main>
    {#if comparison.problem}
      <ProblemView problem={comparison.problem} onretry={comparison.reload}>
        <Button size="small" variant="primary" onclick={() => commands.run('compare.choose')}>
          Choose other branches
        </Button>
        {@render close()}
      </ProblemView>
    {:else if comparison.slow}
      <p class="muted hstack" role="status">
        <Spinner /> Comparing {names.a} and {names.b}… {@render close()}
      </p>
    {/if}
  </main>
{/each}

<style>
  main {
    display: grid;
    flex: 1;
    place-content: center;
    padding: 24px;
  }
</style>
