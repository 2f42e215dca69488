<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Maximize2 from '@lucide/svelte/icons/maximize-2';
  import { untrack } from 'svelte';
  import type { ChapterFile } from '#contract/overview.ts';
  import { IconButton, PathLabel, Prose } from '../../../ui/index.ts';
  import { getWorkspace, StatusBadge } from '../../workspace/index.ts';
  import type { Annotation } from '../additions.ts';
  import Cards from '../views/Cards.svelte';
  import PartCounts from './PartCounts.svelte';
  import type { EditorTools, Scroll } from './scroll.svelte.ts';
  import ScrolledBody from './ScrolledBody.svelte';

  interface Props {
    file: ChapterFile;
    scroll: Scroll;
    scroller: HTMLElement;
    tools: EditorTools;
    split: boolean;
    annotations: readonly Annotation[];
    isOpen: boolean;
    /** Whether it would be closed if the reader had never opened or closed it. */
    isClosedByState: boolean;
    onopenalone: (path: string) => void;
  }

  let { file, scroll, scroller, tools, split, annotations, isOpen, isClosedByState, onopenalone }: Props =
    $props();

  const workspace = getWorkspace();
  const { path } = $derived(file);
  const status = $derived(workspace.changedFile(path)?.status);
  const isCurrent = $derived(workspace.location?.path === path);
  const onFile = $derived(annotations.filter(({ line }) => line === null));
  let header = $state<HTMLElement>();

  // Marking a file as viewed closes it, even if it was opened by hand.
  let wasClosedByState = untrack(() => isClosedByState);
  $effect(() => {
    if (isClosedByState !== wasClosedByState) untrack(() => scroll.isOpenByHand.delete(path));
    wasClosedByState = isClosedByState;
  });

  // Closing a file from the middle of it would otherwise leave the reader some way into those below.
  let wasOpen = untrack(() => isOpen);
  $effect(() => {
    const section = header?.parentElement;
    const isAbove = (): boolean =>
      (section?.getBoundingClientRect().top ?? 0) < scroller.getBoundingClientRect().top;
    if (wasOpen && !isOpen && untrack(() => isCurrent) && isAbove())
      section?.scrollIntoView({ block: 'start' });
    wasOpen = isOpen;
  });
</script>

<header class={['hstack-tight', { current: isCurrent, open: isOpen }]} bind:this={header}>
  <IconButton
    icon={isOpen ? ChevronDown : ChevronRight}
    label={isOpen ? 'Hide this diff' : 'Show this diff'}
    size="small"
    onclick={() => scroll.isOpenByHand.set(path, !isOpen)}
  />
  {#if status}<StatusBadge {status} />{/if}
  <PathLabel {path} />
  <PartCounts {file} />
  <span class="note truncate muted small"><Prose text={file.note} /></span>
  <div class="tools hstack">
    <IconButton icon={Maximize2} label="Open in its own tab" size="small" onclick={() => onopenalone(path)} />
    {@render tools.actions?.(path, file.hunks)}
  </div>
</header>

<Cards annotations={onFile} />
{#if isOpen}
  <ScrolledBody
    {file}
    {scroll}
    {scroller}
    {tools}
    {split}
    annotations={annotations.filter(({ line }) => line !== null)}
  />
{/if}

<style>
  header {
    position: sticky;
    /* Above the editor's gutters. */
    z-index: 201;
    top: 0;
    height: var(--header-height);
    padding: 0 8px 0 6px;
    background: var(--panel);
  }
  .open {
    border-bottom: 1px solid var(--border);
  }
  .current {
    box-shadow: inset 2px 0 var(--accent);
  }
  .note {
    flex: 1 1 0;
    padding-left: 4px;
  }
  .note :global(code) {
    padding: 0;
    background: none;
  }
  .tools {
    flex: none;
    gap: 2px;
  }
</style>
