<script lang="ts">
  import ChevronsDownUp from '@lucide/svelte/icons/chevrons-down-up';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import { tick, untrack } from 'svelte';
  import { count } from '#contract/wording.ts';
  import { CommandButton, useCommands } from '../../commands/index.ts';
  import {
    Button,
    EmptyState,
    IconButton,
    Loaded,
    Segmented,
    TextInput,
    toast,
    type Choice,
  } from '../../ui/index.ts';
  import { getViewedMarks, NewsNotice, useViewedCommands, ViewedMeter } from '../viewed/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import ChatToggle from './ChatToggle.svelte';
  import { FileList, type Scope } from './file-list.svelte.ts';
  import FileTree from './FileTree.svelte';
  import GoToFile from './GoToFile.svelte';
  import ReviewBanner from './ReviewBanner.svelte';

  const SCOPES: Choice<Scope>[] = [
    { value: 'changed', label: 'Changed' },
    { value: 'all', label: 'All' },
  ];

  /** The path of each open comment. */
  let { commentedPaths }: { commentedPaths: readonly string[] } = $props();

  const workspace = getWorkspace();
  const list = new FileList(workspace, getViewedMarks(), () => commentedPaths);
  let filterInput = $state<HTMLInputElement>();
  let tree = $state<ReturnType<typeof FileTree>>();
  let goingToFile = $state(false);

  const ticks = $derived(list.tickState(list));
  const tally = $derived.by(() => {
    const { length } = workspace.ticked.paths;
    if (list.files.length < list.total)
      return `${list.files.length.toLocaleString('en-US')} of ${list.total.toLocaleString('en-US')}`;
    return list.showsTicks
      ? `${length.toLocaleString('en-US')} in chat`
      : list.total > 0
        ? count(list.total, 'file')
        : '';
  });

  $effect(() => {
    const path = workspace.location?.path;
    if (path !== undefined) untrack(() => list.reveal(path));
  });

  // Opening a part shows its first file.
  if (workspace.part && !workspace.location) list.step(1);

  useViewedCommands(() => list.files);
  const hasFiles = (): boolean => list.files.length > 0;
  useCommands({
    'file.goTo': () => (goingToFile = true),
    'file.next': { run: () => list.step(1) || toast('That was the last file.'), enabled: hasFiles },
    'file.previous': { run: () => list.step(-1) || toast('That was the first file.'), enabled: hasFiles },
    'file.filter': async () => {
      workspace.layout.filesOpen = true;
      await tick();
      filterInput?.focus();
      filterInput?.select();
    },
    'viewed.toggleHidden': {
      run: () => (list.hidesViewed.value = !list.hidesViewed.value),
      enabled: () => workspace.change !== null,
    },
    'file.toggleTick': {
      run: toggleTick,
      enabled: () => workspace.location !== null,
    },
  });

  function toggleTick(): void {
    const path = workspace.location?.path;
    if (path === undefined) return;
    workspace.ticked.toggle(path);
    if (!list.showsTicks)
      toast(`${path} is ${workspace.ticked.has(path) ? 'in' : 'left out of'} the chat.`, { topic: 'tick' });
  }

  function onFilterKey(event: KeyboardEvent): void {
    const [first] = list.files;
    if (event.key === 'Escape' && list.filter !== '') list.filter = '';
    else if (event.key === 'Escape' || event.key === 'ArrowDown') tree?.focus();
    else if (event.key === 'Enter' && !event.isComposing && first !== undefined) {
      workspace.open({ path: first, preview: true });
      list.reveal(first);
      tree?.focus();
    } else return;
    event.preventDefault();
  }
</script>

{#if workspace.whole}
  <ReviewBanner change={workspace.whole} />
  <ViewedMeter />
{/if}
<NewsNotice />

<div class="filter one-column">
  <TextInput
    icon={ListFilter}
    placeholder="Filter files"
    aria-label="Filter files"
    title="Every word must match. Write !word to leave files out."
    bind:value={list.filter}
    bind:element={filterInput}
    onkeydown={onFilterKey}
  />
  {#if list.scope === 'changed'}
    <CommandButton command="file.toggleReadingOrder" icon={ListOrdered} pressed={list.inReadingOrder} />
  {/if}
</div>

<div class="tools hstack">
  {#if list.showsTicks}
    <ChatToggle
      aria-label="Include all listed files in the chat"
      title="Include all listed files in the chat"
      disabled={!hasFiles()}
      {ticks}
      ontoggle={() => workspace.ticked.choose(list.files, ticks === 'none')}
    />
  {/if}
  <span class="tally truncate muted small numeric grow">{tally}</span>
  {#if workspace.change}
    <CommandButton
      command="viewed.toggleHidden"
      icon={EyeOff}
      size="small"
      pressed={list.hidesViewed.value}
    />
  {/if}
  <IconButton
    icon={ChevronsDownUp}
    size="small"
    label="Collapse all folders"
    onclick={() => list.collapseAll()}
  />
  {#if workspace.change}<Segmented label="Show" size="small" options={SCOPES} bind:value={list.scope} />{/if}
</div>

{#snippet files()}
  {#if hasFiles()}
    <FileTree {list} bind:this={tree} />
  {:else if list.total > 0 && list.isHidingMatches}
    <EmptyState title="Nothing left to view" detail="Viewed files are hidden.">
      <Button size="small" onclick={() => (list.hidesViewed.value = false)}>Show them</Button>
    </EmptyState>
  {:else if list.total > 0}
    <EmptyState title="No file matches" detail="The filter hides {count(list.total, 'file')}.">
      <Button size="small" onclick={() => (list.filter = '')}>Clear the filter</Button>
    </EmptyState>
  {:else}
    <EmptyState title={list.scope === 'changed' ? 'No changed files' : 'This commit has no files'} />
  {/if}
{/snippet}

{#if list.scope === 'all'}
  <Loaded resource={list.everyPath} skeletonRows={12}>{@render files()}</Loaded>
{:else}
  {@render files()}
{/if}

{#if goingToFile}<GoToFile onclose={() => (goingToFile = false)} />{/if}

<style>
  .filter {
    grid-auto-flow: column;
    gap: 4px;
    padding: 8px 8px 4px;
  }
  .tally:first-child {
    padding-left: 4px;
  }
  .tools {
    gap: 2px;
    padding: 2px 8px 6px 6px;
  }
</style>
