<script lang="ts">
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import type { Reference } from '#contract/symbols.ts';
  import { count } from '#contract/wording.ts';
  import { EmptyState, Loaded, Skeleton, TreeList } from '../../ui/index.ts';
  import { FileHeading, getWorkspace, SkippedFiles, StatusBadge } from '../workspace/index.ts';
  import ResolutionMark from './ResolutionMark.svelte';
  import SymbolLabel from './SymbolLabel.svelte';
  import { getSymbols } from './symbols.svelte.ts';

  const MOST_CHARS_BEFORE_NAME = 16;

  const workspace = getWorkspace();
  const symbols = getSymbols();
  const { references } = symbols;

  const results = $derived(references.value?.results ?? []);
  const byFile = $derived(Map.groupBy(results, ({ path }) => path));
  const nameOnly = $derived(results.filter(({ resolution }) => resolution === 'name-only').length);
  const rows = $derived(
    [...byFile].flatMap(([path, uses]) =>
      uses.flatMap((use, index) => [
        ...(index === 0 ? [{ id: path, depth: 0, use }] : []),
        { id: `${path}:${index}`, depth: 1, use },
      ]),
    ),
  );

  /** Cut at the front, so that the name shows in a narrow panel. */
  function around({ text, name }: Reference): [string, string, string] {
    const word = [...text.matchAll(/[\p{L}\p{N}_$#]+/gu)].find(([each]) => each === name);
    const start = word?.index ?? text.indexOf(name);
    if (start < 0) return [text, '', ''];
    const cut = start > MOST_CHARS_BEFORE_NAME ? start - MOST_CHARS_BEFORE_NAME + 2 : 0;
    return [(cut > 0 ? '…' : '') + text.slice(cut, start), name, text.slice(start + name.length)];
  }
</script>

{#if references.slow}
  <Skeleton />
{:else if !references.value && !references.problem}
  {#if !references.loading}
    <EmptyState
      icon={Waypoints}
      title="Nothing looked up yet"
      detail="Right-click a name on either side of the diff, and choose Find references."
    />
  {/if}
{:else}
  <Loaded resource={references}>
    {#snippet children({ symbols: [symbol], side, skipped })}
      {#if symbol}
        <div class="head">
          <button
            class="hstack-tight"
            title="Go to the definition"
            onclick={() => symbols.open(symbol, side, true)}
          >
            <SymbolLabel {symbol} />
          </button>
          <p class="muted small numeric" role="status">
            {count(results.length, 'use')} in {count(byFile.size, 'file')}
            {#if nameOnly > 0}· {nameOnly} name-only{/if}
            {#if side === 'base'}· before the change{/if}
          </p>
        </div>
      {/if}
      {#if rows.length > 0}
        {#key rows}
          <TreeList
            label="References"
            {rows}
            onpick={({ use }, confirmed) => symbols.open(use, side, confirmed)}
          >
            {#snippet row({ depth, use })}
              {const file = $derived(workspace.changedFile(use.path))}
              {#if depth === 0}
                <FileHeading path={use.path} />
                {#if file}<StatusBadge status={file.status} />{/if}
              {:else}
                {const [before, name, after] = $derived(around(use))}
                <span class="line mono muted">{use.line}</span>
                <code class="truncate muted" title={use.text}>{before}<strong>{name}</strong>{after}</code>
                <ResolutionMark resolution={use.resolution} />
              {/if}
            {/snippet}
          </TreeList>
        {/key}
      {:else if symbol}
        <EmptyState icon={Waypoints} title="No uses found in this repository" />
      {:else}
        <EmptyState
          icon={Waypoints}
          title="No symbol here"
          detail="The name may be a local, or come from outside this repository."
        />
      {/if}
      <SkippedFiles {skipped} outcome="not searched" />
    {/snippet}
  </Loaded>
{/if}

<style>
  .head {
    padding: 0 12px 6px;
  }
  button {
    max-width: 100%;
    height: var(--row-height);
    font-weight: 600;
  }
  .line {
    flex: none;
    min-width: 4ch;
    margin-left: -20px;
    margin-right: 4px;
    text-align: right;
  }
  strong {
    color: var(--text);
  }
</style>
