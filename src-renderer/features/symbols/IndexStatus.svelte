<script lang="ts">
  import { count } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { isSaidInBanner, Spinner } from '../../ui/index.ts';
  import { getSymbols } from './symbols.svelte.ts';

  const { indexing } = getSymbols();
  const status = $derived(indexing.state);
</script>

{#if status.type === 'progress'}
  <span>
    <Spinner size={12} />
    Indexing {status.done.toLocaleString('en-US')} of {count(status.total, 'file')}
    <button class="action" aria-label="Cancel indexing" onclick={() => indexing.cancel()}>Cancel</button>
  </span>
{:else if status.type === 'done'}
  <button title="From {count(status.files, 'file')}" onclick={() => commands.run('symbol.search')}>
    {count(status.symbols, 'symbol')}
  </button>
{:else if status.type === 'cancelled'}
  <span>Indexing stopped <button class="action" onclick={() => indexing.start()}>Resume</button></span>
{:else if status.type === 'failed' && !isSaidInBanner(status.problem)}
  <span title="{status.problem.message} {status.problem.hint}">
    <span class="truncate">Indexing failed: {status.problem.message}</span>
    <button class="action" onclick={() => indexing.start()}>Retry</button>
  </span>
{/if}

<style>
  span:not(.truncate) {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
  }
  button {
    height: var(--row-height);
  }
  button:hover {
    color: var(--text);
  }
  .action {
    color: var(--accent);
  }
</style>
