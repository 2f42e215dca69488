<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import MapIcon from '@lucide/svelte/icons/map';
  import { tick } from 'svelte';
  import { BRANCH_KEYS, type ComparedFile } from '#contract/compare.ts';
  import { CommandButton, useCommands } from '../../commands/index.ts';
  import { Badge, EmptyState, PathLabel, TextInput, TreeList, type TreeRow } from '../../ui/index.ts';
  import { filterPaths } from '../files/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import BranchBadge from './BranchBadge.svelte';
  import { getSideBySide } from './side-by-side.svelte.ts';

  type Row = TreeRow & ({ file: ComparedFile } | { file?: undefined; title: string; count: number });

  const workspace = getWorkspace();
  const sideBySide = getSideBySide();
  let filter = $state('');
  let input = $state<HTMLInputElement>();
  let selected = $derived(sideBySide.file?.path);

  const rows = $derived(
    sideBySide.groups.flatMap(({ title, files: all }, index): Row[] => {
      const files = all.filter(({ path }) => filterPaths([path], filter).length > 0);
      if (files.length === 0) return [];
      const heading = { id: `/${index}`, depth: 0, title, count: files.length };
      return [heading, ...files.map((file) => ({ id: file.path, depth: 1, file }))];
    }),
  );

  useCommands({
    'file.filter': async () => {
      workspace.layout.filesOpen = true;
      await tick();
      input?.focus();
    },
  });
</script>

<div class="tools">
  <TextInput
    icon={ListFilter}
    placeholder="Filter files"
    aria-label="Filter files"
    bind:value={filter}
    bind:element={input}
  />
  <CommandButton command="overview.show" icon={MapIcon} pressed={workspace.location === null} />
</div>

{#if rows.length > 0}
  <div class="columns" aria-hidden="true"><BranchBadge branch="a" /><BranchBadge branch="b" /></div>
  <TreeList
    label="Compared files"
    {rows}
    bind:selected
    onpick={({ file }, focus) => file && workspace.open({ path: file.path, focus })}
  >
    {#snippet row(row)}
      {#if row.file}
        <span class="name"><PathLabel path={row.file.path} /></span>
        {#each BRANCH_KEYS as key (key)}
          {const changed = $derived(row.file[key])}
          <span class="status">
            {#if changed}
              <span class="visually-hidden">{key.toUpperCase()}:</span><StatusBadge status={changed.status} />
            {/if}
          </span>
        {/each}
      {:else}
        <strong class="truncate small">{row.title}</strong><Badge>{row.count}</Badge>
      {/if}
    {/snippet}
  </TreeList>
{:else}
  <EmptyState title={sideBySide.groups.length > 0 ? 'No file matches' : 'No file differs'} />
{/if}

<style>
  .tools {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 4px;
    padding: 8px 8px 4px;
  }
  .columns {
    display: flex;
    justify-content: end;
    gap: 6px;
    padding: 2px 12px;
  }
  .name {
    display: flex;
    flex: 1;
    min-width: 0;
    margin-left: -12px;
  }
  .status {
    display: grid;
    flex: none;
    width: 16px;
  }
</style>
