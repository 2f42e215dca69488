<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import { count } from '#contract/wording.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { Annotation } from '../additions.ts';
  import Cards from './Cards.svelte';
  import { cellAt, isChanged, type CellChange, type NotebookView } from './notebook.ts';
  import NotebookCell from './NotebookCell.svelte';

  interface Props {
    path: string;
    notebook: Extract<NotebookView, { kind: 'cells' }>;
    annotations: readonly Annotation[];
  }

  let { path, notebook, annotations }: Props = $props();

  const workspace = getWorkspace();
  const unfolded = new SvelteSet<CellChange>();
  const { cells, language } = $derived(notebook);
  const byCell = $derived(Map.groupBy(annotations, ({ side, line }) => cellAt(cells, side, line)));
  const target = $derived.by(() => {
    const { side = 'tip', line, path: at } = workspace.location ?? {};
    return at === path && line !== undefined ? { side, line, cell: cellAt(cells, side, line) } : undefined;
  });

  /** Each shown cell alone, and the folded ones in runs. */
  const runs = $derived.by(() => {
    const foldsAny = workspace.changedFile(path) !== undefined;
    const made: { isFolded: boolean; cells: [CellChange, ...CellChange[]] }[] = [];
    for (const cell of cells) {
      const isFolded =
        foldsAny && !isChanged(cell) && !unfolded.has(cell) && !byCell.has(cell) && cell !== target?.cell;
      const last = made.at(-1);
      if (isFolded && last?.isFolded) last.cells.push(cell);
      else made.push({ isFolded, cells: [cell] });
    }
    return made;
  });
</script>

<Cards annotations={byCell.get(undefined) ?? []} />
<div class="cells one-column">
  {#if notebook.hasOtherSettings}
    <p class="muted small">
      The notebook’s metadata, which names its kernel, changed too. Choose Text to see it.
    </p>
  {/if}
  {#each runs as run (run.cells[0])}
    {const [cell] = $derived(run.cells)}
    {#if run.isFolded}
      <button class="small muted" onclick={() => run.cells.forEach((one) => unfolded.add(one))}>
        Show {count(run.cells.length, 'unchanged cell')}
      </button>
    {:else}
      <NotebookCell
        {path}
        {cell}
        {language}
        annotations={byCell.get(cell) ?? []}
        target={cell === target?.cell ? target : undefined}
      />
    {/if}
  {/each}
</div>

<style>
  .cells {
    gap: 8px;
    padding: 12px;
  }
  button {
    height: var(--control-height);
    padding: 0 12px;
    border-radius: var(--radius-lg);
    background: var(--panel);

    &:hover {
      color: var(--text);
    }
  }
</style>
