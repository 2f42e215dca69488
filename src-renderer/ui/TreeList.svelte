<script lang="ts" generics="T extends TreeRow">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { untrack, type Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { VList, type VListHandle } from 'virtua/svelte';
  import type { TreeRow } from './types.ts';

  interface Props {
    label: string;
    /** In order, each followed by its children. */
    rows: readonly T[];
    selected?: string | undefined;
    /** Rows with children start closed, and open when a child is selected. */
    startsClosed?: boolean;
    /** `confirmed` by Enter or a double click, as opposed to passed over. */
    onpick: (row: T, confirmed: boolean) => void;
    row: Snippet<[T]>;
  }

  /** A virtualised list or tree that is one tab stop. */
  let { label, rows, selected = $bindable(), startsClosed = false, onpick, row: content }: Props = $props();

  const id = $props.id();
  /** The rows that are not as they started. */
  const toggled = new SvelteSet<string>();
  const isClosed = (row: T): boolean => toggled.has(row.id) !== startsClosed;
  let list = $state<VListHandle>();
  let heightPx = $state(0);

  const shown = $derived.by(() => {
    let hiddenBelow = Infinity;
    return rows.flatMap((row, index) => {
      if (row.depth > hiddenBelow) return [];
      hiddenBelow = isClosed(row) ? row.depth : Infinity;
      const hasChildren = (rows[index + 1]?.depth ?? 0) > row.depth;
      return { row, expanded: hasChildren ? !isClosed(row) : undefined };
    });
  });
  const isFlat = $derived(rows.every(({ depth }) => depth === 0));
  const active = $derived(shown.findIndex(({ row }) => row.id === selected));

  $effect(() => {
    const chosen = startsClosed ? selected : undefined;
    untrack(() => {
      const index = rows.findIndex((row) => row.id === chosen);
      const parent = rows.findLast((row, at) => at < index && row.depth < (rows[index]?.depth ?? 0));
      if (parent) toggled.add(parent.id);
    });
  });

  $effect(() => {
    const index = active;
    if (index >= 0 && heightPx > 0) untrack(() => list?.scrollToIndex(index, { align: 'nearest' }));
  });

  function pick(index: number, confirmed = false): void {
    const { row } = shown[Math.max(0, Math.min(shown.length - 1, index))] ?? {};
    if (!row) return;
    selected = row.id;
    onpick(row, confirmed);
  }

  function toggle({ id }: T): void {
    if (!toggled.delete(id)) toggled.add(id);
  }

  function onkeydown(event: KeyboardEvent): void {
    const { row, expanded } = shown[active] ?? {};
    const parent = (): number =>
      shown.findLastIndex((other, index) => index < active && other.row.depth < (row?.depth ?? 0));
    const action = {
      ArrowDown: () => pick(active + 1),
      ArrowUp: () => pick(active - 1),
      PageDown: () => pick(active + 10),
      PageUp: () => pick(active - 10),
      Home: () => pick(0),
      End: () => pick(Infinity),
      Enter: () => pick(active, true),
      ArrowRight: () => row && (expanded === false ? toggle(row) : expanded && pick(active + 1)),
      ArrowLeft: () => row && (expanded ? toggle(row) : row.depth > 0 && pick(parent())),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
</script>

<div class="tree" bind:clientHeight={heightPx}>
  <VList
    bind:this={list}
    data={shown}
    getKey={({ row }) => row.id}
    keepMounted={active >= 0 ? [active] : []}
    role="tree"
    tabindex={0}
    aria-label={label}
    aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
    {onkeydown}
  >
    {#snippet children({ row, expanded }, index)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        class="row hstack-tight"
        id="{id}-{index}"
        role="treeitem"
        aria-level={row.depth + 1}
        aria-expanded={expanded}
        aria-selected={index === active}
        style:--depth={row.depth}
        onclick={() => pick(index)}
        ondblclick={() => pick(index, true)}
      >
        {#if !isFlat}
          <span
            class="twisty muted"
            aria-hidden="true"
            onclick={(event) => {
              if (expanded === undefined) return;
              event.stopPropagation();
              toggle(row);
            }}
          >
            {#if expanded !== undefined}<ChevronRight size={14} />{/if}
          </span>
        {/if}
        {@render content(row)}
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .tree {
    flex: 1;
    min-height: 0;
  }
  .row {
    min-height: var(--row-height);
    padding: 0 12px 0 calc(12px + var(--depth) * 12px);
    cursor: default;
    user-select: none;
  }
  .row:hover {
    background: var(--hover);
  }
  .row[aria-selected='true'] {
    background: var(--selected-dim);
  }
  .tree:focus-within .row[aria-selected='true'] {
    background: var(--selected);
  }
  .twisty {
    display: grid;
    flex: none;
    align-self: start;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: var(--twisty-offset, 0) -8px 0 -10px;
  }
  [aria-expanded='true'] .twisty {
    rotate: 90deg;
  }
</style>
