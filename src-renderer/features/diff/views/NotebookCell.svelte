<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { Side } from '#contract/change.ts';
  import { printableName } from '#contract/printable.ts';
  import { commands } from '../../../commands/index.ts';
  import { Badge, Disclosure } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { Annotation } from '../additions.ts';
  import CodeLine from '../CodeLine.svelte';
  import Cards from './Cards.svelte';
  import CellOutputs from './CellOutputs.svelte';
  import { isChanged, type CellChange, type CellLine } from './notebook.ts';
  import RenderedMarkdown from './RenderedMarkdown.svelte';

  const DIFFERENCES = {
    type: 'Type changed',
    source: 'Edited',
    outputs: 'Output changed',
    metadata: 'Metadata changed',
  };
  const SIGNS = { added: '+', removed: '−', context: '' };
  const ROLES = { added: 'insertion', removed: 'deletion', context: undefined } as const;

  interface Props {
    path: string;
    cell: CellChange;
    language: string;
    /** Those on this cell's lines. */
    annotations: readonly Annotation[];
    /** The line of the file that the reader was sent to, if it is in this cell. */
    target: { side: Side; line: number } | undefined;
  }

  let { path, cell, language, annotations, target }: Props = $props();

  const workspace = getWorkspace();
  const { base, tip, differs, lines, number } = $derived(cell);
  const {
    type = '',
    source = '',
    outputs = [],
  } = $derived(tip ?? base ?? ({} as Partial<NonNullable<typeof tip>>));
  const showsRendered = $derived(
    type === 'markdown' && !isChanged(cell) && annotations.length === 0 && !target,
  );

  /** Where a cell is saved as one string, its cards go under its last line. */
  const cardsUnder = (row: CellLine): Annotation[] =>
    annotations.filter(
      ({ side, line, endLine }) =>
        row === (lines.findLast((one) => one[side] === (endLine ?? line)) ?? lines.at(-1)),
    );

  function comment(row: CellLine): void {
    const side = row.kind === 'removed' ? 'base' : 'tip';
    if (workspace.location?.path !== path) workspace.open({ path, preview: true });
    workspace.selection = null;
    workspace.cursor = { path, side, line: row[side] ?? 1, column: 1 };
    void commands.run('comment.add');
    workspace.cursor = null;
  }
</script>

<section aria-label="{tip ? 'Cell' : 'Removed cell'} {number}">
  <header class="hstack-tight small">
    <span class="muted">
      Cell {number}{type === 'code' ? '' : ` · ${type === 'markdown' ? 'Markdown' : printableName(type)}`}
    </span>
    {#if !base}<Badge tone="added">Added</Badge>{:else if !tip}<Badge tone="removed">Removed</Badge>{/if}
    {#each differs as part (part)}<Badge tone={part === 'outputs' ? 'neutral' : 'warning'}>
        {DIFFERENCES[part]}
      </Badge>{/each}
  </header>
  {#if showsRendered}
    <div class="part"><RenderedMarkdown {path} base={source} tip={source} /></div>
  {:else}
    {#each lines as row (row)}
      {const isTarget = $derived(target && row === lines.find((one) => one[target.side] === target.line))}
      <div
        class={['line', row.kind, { target: isTarget }]}
        role={ROLES[row.kind]}
        {@attach (element) => void (isTarget && element.scrollIntoView({ block: 'center' }))}
      >
        {#if workspace.change}
          <button aria-label="Comment on this line" title="Comment on this line" onclick={() => comment(row)}>
            <Plus size={14} />
          </button>
        {/if}
        <span class="sign mono" aria-hidden="true">{SIGNS[row.kind]}</span>
        <CodeLine
          text={printableName(row.text.replaceAll('\t', '    '))}
          language={type === 'code' ? language : type}
        />
      </div>
      <Cards annotations={cardsUnder(row)} />
    {/each}
  {/if}
  {#if base && tip && differs.includes('metadata')}
    <div class="part">
      <Disclosure text={`Before: ${base.metadata.slice(0, 2000)}\nAfter:  ${tip.metadata.slice(0, 2000)}`}>
        {#snippet summary()}Metadata{/snippet}
      </Disclosure>
    </div>
  {/if}
  {#if outputs.length > 0 || differs.includes('outputs')}
    <div class="part">
      <Disclosure open={!base || differs.includes('source')}>
        {#snippet summary()}Output{/snippet}
        <div class="outputs">
          {#if base && differs.includes('outputs')}
            <CellOutputs caption="Before" outputs={base.outputs} />
            <CellOutputs caption="After" {outputs} />
          {:else}
            <CellOutputs {outputs} />
          {/if}
        </div>
      </Disclosure>
    </div>
  {/if}
</section>

<style>
  section {
    overflow: clip;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }
  header {
    height: var(--control-height);
    padding: 0 12px;
    background: var(--panel);
  }
  .part {
    padding: 4px 12px;
    border-top: 1px solid var(--border);
  }
  .outputs {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
    padding-bottom: 8px;
  }
  .line {
    position: relative;
    display: flex;
    min-height: var(--row-height);
    padding: 0 12px 0 24px;
    line-height: var(--row-height);
  }
  .sign {
    flex: none;
    width: 16px;
    user-select: none;
  }
  .added {
    background: var(--added-line);
  }
  .removed {
    background: var(--removed-line);
  }
  .target {
    box-shadow: inset 2px 0 var(--accent);
  }
  button {
    position: absolute;
    left: 0;
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    color: var(--accent);
    opacity: 0;
  }
  .line:hover button,
  button:focus-visible {
    opacity: 1;
  }
</style>
