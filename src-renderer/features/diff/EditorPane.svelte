<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import { Resource } from '../../client/index.ts';
  import { useCommands } from '../../commands/index.ts';
  import { Loaded } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import type { EditorAdditions } from './additions.ts';
  import FileView from './FileView.svelte';
  import { History } from './history.svelte.ts';
  import { recentFiles } from './open-file.ts';
  import type { Pages } from './pages.svelte.ts';
  import { Reader } from './reader.svelte.ts';
  import type { EditorTools } from './scroll/scroll.svelte.ts';
  import { Tabs } from './tabs.svelte.ts';
  import TabStrip from './TabStrip.svelte';

  interface Props extends EditorAdditions {
    pages: Pages;
    /** Draws the current one of `pages`. */
    page: Snippet<[EditorTools]>;
    /** Goes before the tabs. */
    pinned: Snippet;
  }

  let { pages, page, pinned, ...additions }: Props = $props();

  const workspace = getWorkspace();
  // svelte-ignore state_referenced_locally (a pane has one set of pages)
  const [tabs, history] = [new Tabs(workspace, pages), new History(workspace, pages)];
  const reader = new Reader(workspace);
  const openRecent = recentFiles(workspace);
  const openFile: EditorTools['openFile'] = (path) => openRecent(path, reader.ignoresWhitespace.value);
  const path = $derived(tabs.active);
  const file = new Resource(() => (path === undefined ? null : openFile(path)));

  onMount(() => tabs.restore());

  $effect.pre(() => {
    const [{ location }, { current }] = [workspace, pages];
    untrack(() => {
      if (location && !current) {
        pages.leave();
        tabs.follow(location);
      }
      history.follow();
    });
  });

  /** Off while a file is loading, or its changes would be skipped. */
  function stepToChange(direction: 1 | -1): void {
    if (!file.loading) reader.stepToChange(direction);
  }

  const isOpen = (): boolean => path !== undefined;
  const hasChange = (): boolean => workspace.change !== null;
  useCommands({
    'tab.next': { run: () => tabs.step(1), enabled: isOpen },
    'tab.previous': { run: () => tabs.step(-1), enabled: isOpen },
    'tab.keep': { run: () => tabs.keep(path ?? ''), enabled: () => path === tabs.preview },
    'tab.close': { run: () => tabs.close([path ?? '']), enabled: isOpen },
    'tab.closeAll': { run: () => tabs.close(tabs.paths), enabled: isOpen },
    'diff.nextChange': { run: () => stepToChange(1), enabled: hasChange },
    'diff.previousChange': { run: () => stepToChange(-1), enabled: hasChange },
    'diff.toggleWhitespace': { run: () => reader.toggleWhitespace(), enabled: hasChange },
    'go.back': { run: () => history.back(), enabled: () => history.canGoBack },
    'go.forward': { run: () => history.forward(), enabled: () => history.canGoForward },
  });

  /** A mouse's side buttons, which would otherwise take a browser off the page. */
  function onmouseup(event: MouseEvent): void {
    if (event.button !== 3 && event.button !== 4) return;
    event.preventDefault();
    if (event.button === 3) history.back();
    else history.forward();
  }
</script>

<svelte:window {onmouseup} />

{#if tabs.paths.length > 0}
  <div class="tabs">{@render pinned()}<TabStrip {tabs} /></div>
{/if}
{#if path === undefined}
  {@render page({ ...additions, reader, openFile })}
{:else}
  <!-- Another file's lines must not linger under this file's tab. -->
  <Loaded resource={file.slow ? { ...file, value: undefined, problem: undefined, slow: true } : file}>
    {#snippet children(shown)}<FileView file={shown} {reader} {...additions} />{/snippet}
  </Loaded>
{/if}

<style>
  .tabs {
    display: flex;
    flex: none;
    background: var(--panel);
    box-shadow: inset 0 -1px var(--border);
  }
</style>
