<script lang="ts">
  import RefreshCw from '@lucide/svelte/icons/refresh-cw';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { client } from '../../client/index.ts';
  import { announce, Button, ProblemView } from '../../ui/index.ts';

  let { repo, onfetched }: { repo: string; onfetched: () => void } = $props();

  let running = $state.raw<AbortController>();
  let outcome = $state.raw<Problem | 'fetched'>();

  $effect(() => () => running?.abort());

  async function fetchRemotes(): Promise<void> {
    const { signal } = (running = new AbortController());
    outcome = undefined;
    try {
      await client.repo.fetch({ repo }, { signal });
      outcome = 'fetched';
      announce('Fetched.');
    } catch (error) {
      if (!signal.aborted) outcome = problemOf(error);
    }
    running = undefined;
    // One remote may have answered though another failed.
    onfetched();
  }
</script>

<div class="fetch small vstack">
  {#if typeof outcome === 'object'}<ProblemView problem={outcome} />{/if}
  <div class="hstack">
    <Button size="small" icon={RefreshCw} busy={running !== undefined} onclick={fetchRemotes}>
      {running ? 'Fetching…' : 'Fetch'}
    </Button>
    {#if running}
      <Button size="small" variant="ghost" onclick={() => running?.abort()}>Stop</Button>
    {:else if outcome === 'fetched'}
      <span class="muted">Remote branches are up to date</span>
    {/if}
  </div>
</div>

<style>
  .fetch {
    flex: none;
    gap: 8px;
    max-height: 60%;
    margin-top: auto;
    padding: 8px;
    overflow: auto;
    border-top: 1px solid var(--border);
  }
</style>
