<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { CommandButton } from '../../commands/index.ts';
  import { Segmented, type Choice } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import ChangesView from './ChangesView.svelte';
  import OutlineView from './OutlineView.svelte';
  import ReferencesView from './ReferencesView.svelte';
  import { getSymbols, type SymbolsView } from './symbols.svelte.ts';

  const { change, layout } = getWorkspace();
  const symbols = getSymbols();
  const options: Choice<SymbolsView>[] = [
    ...(change ? [{ value: 'changes', label: 'Changes' } as const] : []),
    { value: 'outline', label: 'Outline' },
    { value: 'references', label: 'References' },
  ];
</script>

<div class="bar spread">
  <Segmented label="Symbols view" size="small" {options} bind:value={symbols.view} />
  <CommandButton command="symbol.search" icon={Search} size="small" />
</div>

{#if change}
  <!-- It keeps its selection while the reader looks at references. -->
  <div class="pane" hidden={symbols.view !== 'changes'}><ChangesView changeId={change.id} /></div>
{/if}
{#if symbols.view === 'references'}
  <ReferencesView />
{:else if symbols.view === 'outline' && layout.isShowing('structure')}
  <OutlineView />
{/if}

<style>
  .bar {
    padding: 8px 8px 8px 12px;
  }
</style>
