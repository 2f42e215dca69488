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
  import { Reader } from './reader.svelte.ts';
  import { Tabs } from './tabs.svelte.ts';
  import TabStrip from './TabStrip.svelte';

  /** `empty` shows while no file does. `pinned` goes before the tabs. */
  let { empty, pinned, ...additions }: EditorAdditions & { empty: Snippet; pinned: Snippet } = $props();

  const workspace = getWorkspace();
  const tabs = new Tabs(workspace);
  const history = new History(workspace);
  const reader = new Reader(workspace);
  const openFile = recentFiles(workspace);
  const path = $derived(workspace.location?.path);
  const file = new Resource(() =>
    path === undefined ? null : openFile(path, reader.ignoresWhitespace.value),
  );

  onMount(() => tabs.restore());

  $effect.pre(() => {
    const { location } = workspace;
    if (!location) return;
    untrack(() => {
      tabs.follow(location);
      history.follow(location);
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
  {@render empty()}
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
