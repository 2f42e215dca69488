<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import MessageSquare from '@lucide/svelte/icons/message-square';
  import type { ChangedFile } from '#contract/change.ts';
  import type { ReviewKind } from '#contract/file-kinds.ts';
  import { printableName } from '#contract/printable.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { Badge, FolderLabel, LineCounts } from '../../ui/index.ts';
  import { ViewedIcon } from '../viewed/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import ChatToggle from './ChatToggle.svelte';
  import type { FileList } from './file-list.svelte.ts';
  import type { TreeRow } from './tree.ts';

  const VIEWED_WORDS = {
    viewed: 'viewed',
    partly: 'partly viewed',
    changed: 'changed since viewed',
    unviewed: '',
  };

  /** The kinds that need no reading. The line counts already say when a file is binary. */
  const KIND_LABELS: Partial<Record<ReviewKind, { word: string; meaning: string }>> = {
    generated: { word: 'generated', meaning: 'generated file' },
    lock: { word: 'lock', meaning: 'lock file' },
    moved: { word: 'moved', meaning: 'only moved code' },
    comments: { word: 'comments only', meaning: 'only comments changed' },
    formatting: { word: 'formatting', meaning: 'only formatting changed' },
  };

  let { id, list, row }: { id: string; list: FileList; row: TreeRow } = $props();

  const workspace = getWorkspace();
  const { node } = $derived(row);
  const file = $derived(workspace.changedFile(node.path));
  const expanded = $derived(node.children ? list.isExpanded(node.path) : undefined);
  const ticks = $derived(list.showsTicks ? list.tickState(node) : undefined);
  const comments = $derived(expanded ? 0 : list.countComments(node));
  const classified = $derived(list.classified(node.path));
  const kind = $derived(KIND_LABELS[classified?.kind ?? 'code']);
  /** Where most of its lines moved unchanged, the others, which are the ones to read. */
  const besideMoves = $derived.by(() => {
    if (!file || !classified?.movedLines) return null;
    const { base, tip } = classified.movedLines;
    const [additions, deletions] = [(file.additions ?? 0) - tip, (file.deletions ?? 0) - base];
    return base + tip > additions + deletions ? { additions, deletions, moved: base + tip } : null;
  });
  const name = $derived(printableName(node.name));
  const viewed = $derived(expanded ? undefined : list.marks.stateOf(node.files));
  const size = $derived(file ? describeSize(file) : '');
  // It starts with the row's text, in the same order, for those who name a row by voice.
  const label = $derived(
    [
      name,
      kind?.word ?? (besideMoves ? `moved, ${describeSize(besideMoves)}` : size),
      comments > 0 && count(comments, 'open comment'),
      file?.status,
      viewed && VIEWED_WORDS[viewed],
    ]
      .filter(Boolean)
      .join(', '),
  );

  function describeSize({ additions, deletions }: Pick<ChangedFile, 'additions' | 'deletions'>): string {
    if (additions === null) return 'binary';
    const signed = (sign: string, lines: number | null): string[] =>
      lines ? [sign + lines.toLocaleString('en-US')] : [];
    return [...signed('+', additions), ...signed('−', deletions)].join(' ');
  }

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
  aria-checked={ticks && (ticks === 'some' ? 'mixed' : ticks === 'all')}
  data-path={node.path}
  title={printableName(file?.oldPath ? `${file.oldPath} → ${node.path}` : node.path)}
  style:--depth={row.depth}
  {onclick}
  oncontextmenu={() => (list.cursor = node.path)}
>
  {#if ticks}
    <ChatToggle
      tabindex={-1}
      aria-label="Include {name} in the chat"
      title={ticks === 'all' ? 'Leave out of the chat' : 'Include in the chat'}
      {ticks}
      ontoggle={() => list.toggleTicks(node)}
    />
  {/if}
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
      <span class="folder small"><FolderLabel folder={printableName(node.folder)} /></span>
    {/if}
  </span>
  {#if kind}
    <Badge title="{capitalised(kind.meaning)}: {size}">{kind.word}</Badge>
  {:else if besideMoves}
    <span
      class="hstack-tight moved"
      title="{size} in all, of which {count(besideMoves.moved, 'line')} moved unchanged"
    >
      <!-- No badge: that is for files with nothing to read. -->
      <span class="muted">moved,</span>
      <LineCounts additions={besideMoves.additions} deletions={besideMoves.deletions} />
    </span>
  {:else if file}
    <LineCounts additions={file.additions} deletions={file.deletions} />
  {/if}
  {#if comments > 0}
    <span class="comments numeric" title={count(comments, 'open comment')}>
      <MessageSquare size={12} />{comments}
    </span>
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
    padding: 0 8px 0 6px;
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
  .folder {
    display: flex;
    min-width: 0;
  }
  .moved {
    flex: none;
  }
  .comments {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    margin-left: 6px;
    color: var(--accent);
    font-weight: 600;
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
