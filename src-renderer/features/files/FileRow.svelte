<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { printableName } from '#contract/printable.ts';
  import { Checkbox, LineCounts } from '../../ui/index.ts';
  import { ViewedIcon } from '../viewed/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import type { FileList } from './file-list.svelte.ts';
  import type { TreeRow } from './tree.ts';

  const VIEWED_WORDS = {
    viewed: 'viewed',
    partly: 'partly viewed',
    changed: 'changed since viewed',
    unviewed: '',
  };

  let { id, list, row }: { id: string; list: FileList; row: TreeRow } = $props();

  const workspace = getWorkspace();
  const { node } = $derived(row);
  const file = $derived(workspace.changedFile(node.path));
  const expanded = $derived(node.children ? list.isExpanded(node.path) : undefined);
  const ticks = $derived(list.tickState(node));
  const name = $derived(printableName(node.name));
  const viewed = $derived(expanded ? undefined : list.marks.stateOf(node.files));
  const size = $derived.by(() => {
    if (!file) return '';
    const { additions, deletions } = file;
    if (additions === null) return 'binary';
    const signed = (sign: string, lines: number | null): string[] =>
      lines ? [sign + lines.toLocaleString('en-US')] : [];
    return [...signed('+', additions), ...signed('−', deletions)].join(' ');
  });
  const label = $derived(
    [name, size, file?.status, viewed && VIEWED_WORDS[viewed]].filter(Boolean).join(', '),
  );

  function onclick(event: MouseEvent): void {
    if ((event.target as Element).closest('label, button')) return;
    if ((event.target as Element).closest('.viewed')) return list.toggleViewed(node);
    list.cursor = node.path;
    if (node.children) list.setExpanded(node.path, !expanded);
    else workspace.open({ path: node.path, preview: event.detail < 2 });
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree takes the keys) -->
<div
  {id}
  class="row"
  role="treeitem"
  aria-label={label}
  aria-level={row.depth + 1}
  aria-posinset={row.position}
  aria-setsize={row.siblings}
  aria-expanded={expanded}
  aria-selected={list.cursor === node.path}
  aria-checked={ticks === 'some' ? 'mixed' : ticks === 'all'}
  data-path={node.path}
  title={printableName(file?.oldPath ? `${file.oldPath} → ${node.path}` : node.path)}
  style:--depth={row.depth}
  {onclick}
  oncontextmenu={() => (list.cursor = node.path)}
>
  <Checkbox
    tabindex={-1}
    aria-label="Include {name} in the chat"
    title="Include in the chat"
    indeterminate={ticks === 'some'}
    bind:checked={() => ticks === 'all', () => list.toggleTicks(node)}
  />
  <span class="guides"></span>
  <span class={['mark muted', { expanded }]}>
    {#if node.children}<ChevronRight size={14} />{:else if file}<StatusBadge status={file.status} />{/if}
  </span>
  <span
    class={[
      'name truncate',
      { muted: node.children || viewed === 'viewed', deleted: file?.status === 'deleted' },
    ]}
  >
    <span class="own truncate">{name}</span>
    {#if node.folder}
      <span class="truncate from-start muted small"><bdi dir="ltr">{printableName(node.folder)}</bdi></span>
    {/if}
  </span>
  {#if file}
    <LineCounts additions={file.additions} deletions={file.deletions} />
  {/if}
  {#if viewed}
    <span class="viewed" title="Mark as {viewed === 'viewed' ? 'unviewed' : 'viewed'}">
      <ViewedIcon state={viewed} />
    </span>
  {/if}
</div>

<style>
  .row {
    display: flex;
    align-items: center;
    height: var(--row-height);
    padding: 0 8px 0 4px;
    font-size: var(--font-xs);
    user-select: none;
  }
  .row:hover {
    background: var(--hover);
  }
  .row[aria-selected='true'] {
    background: var(--cursor-background);
    outline: var(--cursor-outline);
    outline-offset: -2px;
  }
  /* Hundreds of empty boxes would outshine the names. */
  .row:not(:hover, [aria-selected='true']) :global(input:not(:checked, :indeterminate)) {
    opacity: 0.55;
  }
  .guides {
    flex: none;
    align-self: stretch;
    width: min(var(--depth) * 12px, 40%);
    background: linear-gradient(to right, transparent 8px, var(--border) 8px 9px, transparent 9px) 0 0 / 12px;
  }
  .mark {
    display: grid;
    flex: none;
    place-items: center;
    width: 16px;
  }
  .expanded {
    rotate: 90deg;
  }
  .own {
    flex: none;
    max-width: 100%;
  }
  .name {
    display: flex;
    align-items: baseline;
    gap: 4px;
    flex: 1;
    padding: 0 6px;
    font-size: var(--font-md);
  }
  .deleted {
    color: var(--text-muted);
    text-decoration: line-through;
  }
  .viewed {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin: 0 -4px 0 2px;
    border-radius: var(--radius);
  }
  .viewed:hover {
    background: var(--hover);
  }
</style>
