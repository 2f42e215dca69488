<script lang="ts">
  import FileCode from '@lucide/svelte/icons/file-code';
  import X from '@lucide/svelte/icons/x';
  import { qualifiedName, shownSymbol, type Impact, type SymbolChange } from '#contract/symbols.ts';
  import { count } from '#contract/wording.ts';
  import { client, pause, Resource } from '../../client/index.ts';
  import { Badge, IconButton, Loaded, PathLabel, TreeList } from '../../ui/index.ts';
  import { LineChange } from '../diff/index.ts';
  import ResolutionMark from './ResolutionMark.svelte';
  import { userRows } from './structure-rows.ts';
  import SymbolLabel from './SymbolLabel.svelte';
  import { getSymbols } from './symbols.svelte.ts';

  /** Symbols that the arrow keys only pass over are not worth a search. */
  const SETTLE_MS = 80;

  let { changeId, change, onclose }: { changeId: string; change: SymbolChange; onclose: () => void } =
    $props();

  const symbols = getSymbols();
  const { base, tip } = $derived(change);
  const { symbol } = $derived(shownSymbol(change));
  const impact = new Resource(async (signal) => {
    const input = { changeId, id: change.id };
    await pause(SETTLE_MS, signal);
    return client.symbols.impact(input, { signal });
  });

  function summaryOf({ users, tests, truncated, side }: Impact): string {
    if (users.length === 0)
      return `Nothing found in this repository ${side === 'base' ? 'used' : 'uses'} it.`;
    const direct = users.filter(({ depth }) => depth === 1).length;
    return [
      count(direct, 'direct user') + (side === 'base' ? ' before the change' : ''),
      users.length > direct && `${users.length - direct} indirect`,
      `${users.filter(({ inDiff }) => !inDiff).length || 'none'} outside the diff`,
      tests.length > 0 ? count(tests.length, 'test file') : 'no test found',
      truncated && 'there may be more',
    ]
      .filter(Boolean)
      .join(' · ');
  }
</script>

<section class="vstack" aria-label="Impact of {qualifiedName(symbol)}">
  <div class="title hstack-tight">
    <h3 class="hstack-tight"><SymbolLabel {symbol} /></h3>
    <IconButton icon={X} label="Close the impact" size="small" onclick={onclose} />
  </div>

  {#if base?.signature !== tip?.signature}
    <div class="signatures"><LineChange base={base?.signature} tip={tip?.signature} /></div>
  {/if}
  {#if base && change.kind === 'moved'}
    <p class="summary muted small">Was <code>{qualifiedName(base)}</code> in {base.path}</p>
  {/if}

  <Loaded resource={impact} skeletonRows={3}>
    {#snippet children(found)}
      <p class="summary muted small numeric">{summaryOf(found)}</p>
      {#if found.users.length > 0}
        <TreeList
          label="Users"
          rows={userRows(found.users)}
          onpick={({ user }, confirmed) => symbols.open(user.use, found.side, confirmed)}
        >
          {#snippet row({ user })}
            <div class="user" title={user.use.text}>
              <div class="hstack-tight">
                {#if user.symbol}
                  <SymbolLabel symbol={user.symbol} />
                {:else}
                  <FileCode size={14} color="var(--text-muted)" />
                  <span class="truncate">{user.use.kind === 'import' ? 'Import' : 'Top level'}</span>
                {/if}
                {#if user.isTest}<Badge>test</Badge>{/if}
                <ResolutionMark resolution={user.resolution} />
              </div>
              <div class="where muted small">
                <PathLabel path="{user.use.path}:{user.use.line}" />
                <span class="side at-end">{user.inDiff ? 'in the diff' : 'outside the diff'}</span>
              </div>
            </div>
          {/snippet}
        </TreeList>
      {/if}
    {/snippet}
  </Loaded>
</section>

<style>
  section {
    flex: 1.2;
    min-height: 0;
    border-top: 1px solid var(--border);
    background: var(--surface);
  }
  .title,
  h3,
  .user > div {
    min-width: 0;
  }
  .title {
    justify-content: space-between;
    padding: 4px 8px 4px 12px;
  }
  .signatures {
    flex: none;
    max-height: 40%;
    overflow: auto;
  }
  .summary {
    padding: 4px 12px;
    overflow-wrap: anywhere;
  }
  .user {
    flex: 1;
    min-width: 0;
    padding: 3px 0;
  }
  .where {
    padding-left: 20px;
  }
  .side {
    flex: none;
    font-size: var(--font-xs);
  }
</style>
