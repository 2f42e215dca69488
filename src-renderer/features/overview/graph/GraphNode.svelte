<script lang="ts">
  import Unlink from '@lucide/svelte/icons/unlink';
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { printableName } from '#contract/printable.ts';
  import { count } from '#contract/wording.ts';
  import { Badge } from '../../../ui/index.ts';
  import { ChangeBadge } from '../../symbols/index.ts';
  import type { GraphNode } from './layout.ts';

  /** `ending` is as much of its path as tells its file from the others in the graph. */
  let {
    node,
    ending,
    dimmed,
    ...rest
  }: HTMLButtonAttributes & { node: GraphNode; ending: string; dimmed: boolean } = $props();

  const KEPT_CHARACTERS = 18;

  const { place, source, use, x, y } = $derived(node);
  const file = $derived(printableName(ending));
  const title = $derived(source?.formerName ? `${source.formerName} → ${source.name}` : (place.name ?? file));
  /** Like names differ at their ends, so a long one is shortened before that. */
  const endAt = $derived(Math.max(0, title.length - KEPT_CHARACTERS));
  const undrawn = $derived(source ? source.userCount - source.users.length : 0);
  const description = $derived(
    [
      title,
      source && `${source.change}, ${count(source.userCount, 'user')}`,
      use?.link === 'broken' && 'broken',
      use?.link === 'doubtful' && 'may be broken',
      use?.link === 'name-only' && 'matched by name only',
      use && !use.inDiff && 'outside the change',
      `${printableName(place.path)}:${place.line}`,
    ]
      .filter(Boolean)
      .join(', '),
  );
</script>

<button
  {...rest}
  class={[use?.link, { changed: source, dimmed }]}
  style:translate="{x}px {y}px"
  title={description}
  data-node={node.key}
>
  <span class="hstack-tight">
    {#if use?.link === 'broken'}<Unlink size={12} color="var(--danger)" />{/if}
    <!-- prettier-ignore -->
    <code><span class="truncate">{title.slice(0, endAt)}</span><span class="end">{title.slice(endAt)}</span></code>
    {#if undrawn > 0}<span class="at-end muted small numeric">+{undrawn}</span>{/if}
  </span>
  <span class="muted small hstack-tight">
    <span class="truncate grow">{place.name === null ? 'line ' : `${file}:`}{place.line}</span>
    {#if use?.link === 'broken'}
      <Badge tone="danger">broken</Badge>
    {:else if use?.link === 'doubtful'}
      <Badge tone="warning">may break</Badge>
    {:else if source}
      <ChangeBadge kind={source.change} />
    {:else if use?.inDiff}
      <span>in the change</span>
    {/if}
  </span>
</button>

<style>
  button {
    position: absolute;
    top: 0;
    left: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    width: var(--node-width);
    height: var(--node-height);
    padding: 0 8px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--surface);
    white-space: nowrap;
    outline-offset: 1px;
    scroll-margin: 24px;
  }
  code span {
    white-space: pre;
  }
  code {
    display: flex;
    min-width: 0;
  }
  .end {
    flex: none;
  }
  .changed {
    border-color: var(--field-border);
    background: var(--panel);
  }
  .changed code {
    font-weight: 600;
  }
  .name-only:not(.changed) {
    border-style: dashed;
  }
  button:hover {
    border-color: var(--accent);
  }
  .doubtful {
    border-color: var(--warning);
  }
  .broken {
    border-color: var(--danger);
    box-shadow: 0 0 0 1px var(--danger);
  }
  .dimmed code {
    color: var(--text-muted);
  }
</style>
