<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import SearchX from '@lucide/svelte/icons/search-x';
  import { tick } from 'svelte';
  import { MAX_PATTERN_CHARS, type ChangeQuery } from '#contract/diff-aids.ts';
  import { count } from '#contract/wording.ts';
  import { client, pause, Resource } from '../../client/index.ts';
  import { useCommands } from '../../commands/index.ts';
  import {
    Button,
    EmptyState,
    Loaded,
    PatternToggles,
    Segmented,
    TextInput,
    TreeList,
    type Choice,
  } from '../../ui/index.ts';
  import { FileHeading, getWorkspace, SkippedFiles } from '../workspace/index.ts';
  import HitLine from './HitLine.svelte';
  import { hitRows, type HitRow } from './hit-rows.ts';

  const TYPING_PAUSE_MS = 150;
  const SCOPES: Choice<ChangeQuery['scope']>[] = [
    { value: 'changedLines', label: 'Changed lines' },
    { value: 'wholeFiles', label: 'Whole files' },
  ];
  const SIDES: Choice<ChangeQuery['side']>[] = [
    { value: 'both', label: 'Both' },
    { value: 'base', label: 'Old' },
    { value: 'tip', label: 'New' },
  ];
  const STOPPED = {
    tooMany: 'There are more: narrow the search.',
    outOfTime: 'Time ran out before every file was searched.',
  };

  const workspace = getWorkspace();
  const { change, layout } = workspace;
  const query = $state<ChangeQuery>({
    text: '',
    matchCase: false,
    regexp: false,
    scope: 'changedLines',
    side: 'both',
  });
  let input = $state<HTMLInputElement>();

  const result = new Resource((signal) => {
    const asked = { ...query };
    if (!change || !asked.text) return null;
    return pause(TYPING_PAUSE_MS, signal).then(() =>
      client.reading.search({ changeId: change.id, query: asked }, { signal }),
    );
  });
  const rows = $derived(hitRows(result.value?.hits ?? []));
  const lines = $derived(rows.filter(({ depth }) => depth > 0));
  /** New results start with nothing selected. */
  let selected = $derived.by((): string | undefined => void rows);

  function open({ id, hit: { path, side, line, column, excerpt } }: HitRow, focus: boolean): void {
    selected = id;
    workspace.open({
      path,
      side,
      line,
      column,
      endColumn: column + excerpt.match.length,
      preview: true,
      focus,
    });
  }

  function step(direction: 1 | -1): void {
    const at = rows.findIndex(({ id }) => id === selected);
    const row =
      direction > 0
        ? (rows.find(({ depth }, index) => depth > 0 && index > at) ?? lines[0])
        : (rows.findLast(({ depth }, index) => depth > 0 && index < at) ?? lines.at(-1));
    if (row) open(row, false);
  }

  async function show(): Promise<void> {
    const text = workspace.selection?.text;
    if (text && !text.includes('\n') && text.length <= MAX_PATTERN_CHARS)
      Object.assign(query, { text, regexp: false });
    layout.showPanel('search');
    await tick();
    input?.focus();
    input?.select();
  }

  function onkeydown(event: KeyboardEvent): void {
    const direction = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!direction || event.isComposing) return;
    event.preventDefault();
    result.whenCurrent(() => step(direction > 0 ? 1 : -1));
  }

  const hasHits = (): boolean => lines.length > 0;
  useCommands({
    'search.open': { run: show, enabled: () => change !== null },
    'search.next': { run: () => step(1), enabled: hasHits },
    'search.previous': { run: () => step(-1), enabled: hasHits },
  });
</script>

{#if !change}
  <EmptyState icon={Search} title="No change is open" detail="Choose a change to search its lines." />
{:else}
  <search class="one-column" aria-label="The change">
    <div class="pattern">
      <TextInput
        icon={Search}
        aria-label="Search the change"
        placeholder="Search the change"
        maxlength={MAX_PATTERN_CHARS}
        bind:value={query.text}
        bind:element={input}
        {onkeydown}
      />
      <PatternToggles bind:matchCase={query.matchCase} bind:regexp={query.regexp} />
    </div>
    <div class="filters">
      <Segmented label="Lines to search" size="small" options={SCOPES} bind:value={query.scope} />
      <Segmented label="Side to search" size="small" options={SIDES} bind:value={query.side} />
    </div>
  </search>

  {#if !query.text}
    <EmptyState
      icon={Search}
      title="Search every changed file"
      detail="Deleted lines are searched too, which your editor cannot do."
    />
  {:else}
    <Loaded resource={result}>
      {#snippet children({ hits, stopped, tooLarge })}
        <p class="summary muted small numeric" role="status" aria-busy={result.loading}>
          {#if hits.length > 0}{count(hits.length, 'line')} in {count(rows.length - hits.length, 'file')}{/if}
          {#if stopped}<strong>{STOPPED[stopped]}</strong>{/if}
        </p>
        {#if hits.length > 0}
          <TreeList label="Search results" {rows} bind:selected onpick={open}>
            {#snippet row({ depth, hit })}
              {#if depth === 0}<FileHeading path={hit.path} />{:else}<HitLine {hit} />{/if}
            {/snippet}
          </TreeList>
        {:else if query.scope === 'changedLines'}
          <EmptyState icon={SearchX} title="No match in the changed lines">
            <Button onclick={() => (query.scope = 'wholeFiles')}>Search whole files</Button>
          </EmptyState>
        {:else}
          <EmptyState icon={SearchX} title="No match in the changed files" />
        {/if}
        <SkippedFiles
          skipped={tooLarge.map((path) => ({ path, kind: 'excluded', reason: 'too large' }))}
          outcome="not searched"
        />
      {/snippet}
    </Loaded>
  {/if}
{/if}

<style>
  search {
    gap: 8px;
    padding: 8px 8px 8px 12px;
  }
  .pattern {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    gap: 4px;
  }
  .filters {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  .summary {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    padding: 0 12px 4px;
  }
  strong {
    color: var(--warning);
    font-weight: 400;
  }
</style>
