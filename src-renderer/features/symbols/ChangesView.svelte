<script lang="ts">
  import Import from '@lucide/svelte/icons/import';
  import Shapes from '@lucide/svelte/icons/shapes';
  import { shownSymbol } from '#contract/symbols.ts';
  import { count } from '#contract/wording.ts';
  import { client, Resource } from '../../client/index.ts';
  import { Checkbox, EmptyState, Loaded, TreeList } from '../../ui/index.ts';
  import { FileHeading, getWorkspace, SkippedFiles } from '../workspace/index.ts';
  import ChangeBadge from './ChangeBadge.svelte';
  import ImpactView from './ImpactView.svelte';
  import { structureRows, type StructureRow } from './structure-rows.ts';
  import SymbolLabel from './SymbolLabel.svelte';
  import { getSymbols } from './symbols.svelte.ts';

  let { changeId }: { changeId: string } = $props();

  const workspace = getWorkspace();
  const symbols = getSymbols();
  const structure = new Resource((signal) => client.symbols.changes({ changeId }, { signal }));
  let breakingOnly = $state(false);
  let selected = $state<string>();

  const files = $derived(structure.value?.files ?? []);
  const total = $derived(files.reduce((sum, { changes }) => sum + changes.length, 0));
  const rows = $derived(structureRows(files, breakingOnly));
  const current = $derived(rows.find(({ id }) => id === selected));

  function open(row: StructureRow, focus: boolean): void {
    if (row.type === 'symbol') {
      const { symbol, side } = shownSymbol(row.change);
      return symbols.open(symbol, side, focus);
    }
    const place =
      row.type === 'import' && ({ line: row.line, side: row.kind === 'added' ? 'tip' : 'base' } as const);
    workspace.open({ path: row.path, ...place, preview: true, focus });
  }
</script>

<Loaded resource={structure}>
  {#snippet children({ skipped })}
    {#if total > 0}
      <div class="head small spread">
        <span class="muted numeric">{count(total, 'symbol')} changed</span>
        <span title="Removed, renamed, moved, or with a new signature">
          <Checkbox bind:checked={breakingOnly}>May break callers</Checkbox>
        </span>
      </div>
    {/if}

    {#if rows.length > 0}
      <TreeList label="Structural changes" {rows} bind:selected onpick={open}>
        {#snippet row(row)}
          {#if row.type === 'file'}
            <FileHeading path={row.path} />
          {:else if row.type === 'symbol'}
            <span class="entry hstack-tight"><SymbolLabel symbol={shownSymbol(row.change).symbol} /></span>
            <ChangeBadge kind={row.change.kind} />
          {:else}
            {const names = $derived(row.names.join(', '))}
            <span class="entry muted hstack-tight" title="{names} {row.module}">
              <Import size={14} aria-label="import" />
              <span class="truncate">{names ? `${names} from ` : ''}{row.module}</span>
            </span>
            <ChangeBadge kind={row.kind} />
          {/if}
        {/snippet}
      </TreeList>
    {:else if total > 0}
      <EmptyState icon={Shapes} title="No symbol was removed, renamed, moved or given a new signature" />
    {:else}
      <EmptyState
        icon={Shapes}
        title="No structural changes"
        detail={files.length > 0
          ? `No symbol or import changed in the ${count(files.length, 'file')} that Assay parsed.`
          : 'None of the changed files was parsed.'}
      />
    {/if}

    {#if current?.type === 'symbol'}
      {#key current.id}
        <ImpactView {changeId} change={current.change} onclose={() => (selected = undefined)} />
      {/key}
    {/if}
    <SkippedFiles {skipped} outcome="with no structural check" />
  {/snippet}
</Loaded>

<style>
  .head {
    padding: 0 12px 4px;
  }
  .entry {
    min-width: 0;
    margin-left: -12px;
  }
</style>
