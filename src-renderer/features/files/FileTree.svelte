<script lang="ts">
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { ContextMenu } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import type { FileList } from './file-list.svelte.ts';
  import FileRow from './FileRow.svelte';
  import { treeKeys } from './tree-keys.ts';
  import { treeMenu } from './tree-menu.ts';

  const ROW_PX = 24;

  let { list }: { list: FileList } = $props();

  const id = $props.id();
  const workspace = getWorkspace();
  let tree = $state<HTMLElement>();
  let rows = $state<VirtualizerHandle>();

  const hasCursor = $derived(list.cursorIndex >= 0);

  $effect(() => {
    void list.cursor;
    if (hasCursor) queueMicrotask(() => rows?.scrollToIndex(list.cursorIndex, { align: 'nearest' }));
  });

  export function focus(): void {
    tree?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const act = treeKeys(list, workspace, Math.floor((tree?.clientHeight ?? 0) / ROW_PX) - 1)[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }

  function onfocusin(): void {
    if (!hasCursor && tree?.matches(':focus-visible')) list.cursor = list.rows[0]?.node.path;
  }

  /** The tree is one tab stop, so a click on a checkbox leaves the focus with the tree. */
  function onmousedown(event: MouseEvent): void {
    if ((event.target as Element).matches('input')) event.preventDefault();
    tree?.focus();
  }
</script>

<ContextMenu entries={treeMenu(list, workspace)}>
  <div
    class="tree scrolling"
    role="tree"
    tabindex="0"
    aria-label="Files"
    aria-activedescendant={hasCursor ? `${id}-${list.cursorIndex}` : undefined}
    data-pane-focus
    bind:this={tree}
    {onkeydown}
    {onfocusin}
    {onmousedown}
  >
    <Virtualizer
      data={list.rows}
      getKey={({ node }) => node.path}
      itemSize={ROW_PX}
      keepMounted={hasCursor ? [list.cursorIndex] : undefined}
      bind:this={rows}
    >
      {#snippet children(row, index)}<FileRow id="{id}-{index}" {list} {row} />{/snippet}
    </Virtualizer>
  </div>
</ContextMenu>

<style>
  .tree {
    --cursor-background: var(--selected-dim);
    --cursor-outline: none;
    outline: 0;
  }
  .tree:focus-within {
    --cursor-background: var(--selected);
  }
  .tree:focus-visible {
    --cursor-outline: 2px solid var(--accent);
  }
</style>
