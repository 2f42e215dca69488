<script lang="ts">
  import ListTree from '@lucide/svelte/icons/list-tree';
  import { EmptyState, Loaded, TreeList } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import KindIcon from './KindIcon.svelte';
  import { useOutline } from './outline.svelte.ts';
  import { getSymbols } from './symbols.svelte.ts';

  const workspace = getWorkspace();
  const symbols = getSymbols();
  const outline = useOutline();

  const atCursor = $derived.by(() => {
    const { cursor } = workspace;
    if (!outline.value || cursor?.side !== outline.value.side) return undefined;
    const around = outline.value.rows.filter(
      ({ symbol }) => symbol.startLine <= cursor.line && cursor.line <= symbol.endLine,
    );
    const named = around.findLast(
      ({ symbol }) => symbol.line === cursor.line && symbol.column <= cursor.column,
    );
    return (named ?? around.at(-1))?.id;
  });
</script>

{#if !workspace.location}
  <EmptyState icon={ListTree} title="No file open" detail="Open a file to see what it defines." />
{:else}
  <Loaded resource={outline}>
    {#snippet children({ rows, side, language, partial, skipped })}
      {#if rows.length > 0}
        <TreeList
          label="Outline"
          {rows}
          selected={atCursor}
          onpick={({ symbol }, confirmed) => symbols.open(symbol, side, confirmed)}
        >
          {#snippet row({ symbol })}
            <KindIcon kind={symbol.kind} />
            <span class="truncate" title={symbol.signature}>{symbol.name}</span>
            <span class="muted small numeric at-end">{symbol.line}</span>
          {/snippet}
        </TreeList>
      {:else if skipped || !language}
        <EmptyState
          icon={ListTree}
          title="No outline"
          detail="This file was not parsed: {skipped?.reason ?? 'Assay has no parser for its language'}."
        />
      {:else}
        <EmptyState icon={ListTree} title="This file defines no symbols" />
      {/if}
      {#if partial}<p class="muted small">Part of this file did not parse, so symbols may be missing.</p>{/if}
    {/snippet}
  </Loaded>
{/if}

<style>
  p {
    padding: 6px 12px;
    border-top: 1px solid var(--border);
  }
</style>
