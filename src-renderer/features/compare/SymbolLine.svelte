<script lang="ts">
  import { BRANCH_KEYS, type ComparedSymbol } from '#contract/compare.ts';
  import { PathLabel } from '../../ui/index.ts';
  import { KindIcon } from '../symbols/index.ts';
  import BranchBadge from './BranchBadge.svelte';

  let { symbol, withPath = false }: { symbol: ComparedSymbol; withPath?: boolean } = $props();
</script>

<span class="line hstack-tight">
  <KindIcon kind={symbol.kind} />
  <code class="truncate" title={symbol.name}>{symbol.name}</code>
  <span class="path small hstack-tight">
    {#if withPath}<PathLabel path={symbol.path} />{/if}
  </span>
  {#each BRANCH_KEYS as key (key)}
    {#if symbol[key]}<BranchBadge branch={key} /><span class="muted small">{symbol[key].change}</span>{/if}
  {/each}
</span>

<style>
  .line,
  .path {
    flex: 1;
    min-width: 0;
  }
</style>
