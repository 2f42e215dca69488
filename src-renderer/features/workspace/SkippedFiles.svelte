<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { SkippedFile } from '#contract/finding.ts';
  import { count } from '#contract/wording.ts';
  import { PathLabel, TreeList } from '../../ui/index.ts';
  import { getWorkspace } from './workspace.svelte.ts';

  const MOST_ROWS_SHOWN = 8;

  /** The foot of a panel: what it left out, by reason. `outcome` ends "3 files …", as "not checked" does. */
  let { skipped, outcome }: { skipped: readonly SkippedFile[]; outcome: string } = $props();

  const workspace = getWorkspace();
  const failed = $derived(skipped.filter(({ kind }) => kind === 'failed'));
  const excluded = $derived(skipped.filter(({ kind }) => kind === 'excluded'));
  const filesIn = (files: readonly SkippedFile[]): number => Map.groupBy(files, ({ path }) => path).size;
  let open = $derived(failed.length > 0);

  const rows = $derived(
    [...Map.groupBy([...failed, ...excluded], ({ kind, reason }) => `${kind}:${reason}`)].flatMap(
      ([id, files]) =>
        files.flatMap((file, index) => [
          ...(index === 0 ? [{ id, depth: 0, file }] : []),
          { id: `${id}:${index}`, depth: 1, file },
        ]),
    ),
  );
</script>

{#if skipped.length > 0}
  <button class="small hstack" aria-expanded={open} onclick={() => (open = !open)}>
    <ChevronRight size={14} />
    {count(filesIn(skipped), 'file')}
    {outcome}
    {#if failed.length > 0}<strong class="at-end">{filesIn(failed)} failed</strong>{/if}
  </button>
  {#if open}
    <div class="list small" style:--rows={Math.min(rows.length, MOST_ROWS_SHOWN)}>
      <TreeList
        label="Files {outcome}"
        {rows}
        onpick={({ depth, file }, focus) =>
          depth > 0 && workspace.open({ path: file.path, preview: true, focus })}
      >
        {#snippet row({ depth, file })}
          {#if depth > 0}
            <PathLabel path={file.path} />
          {:else}
            {#if file.kind === 'failed'}<TriangleAlert
                size={14}
                color="var(--warning)"
                aria-label="Failed"
              />{/if}
            <span class="reason">{file.reason}</span>
          {/if}
        {/snippet}
      </TreeList>
    </div>
  {/if}
{/if}

<style>
  button {
    flex: none;
    gap: 4px;
    height: var(--control-height);
    padding: 0 12px 0 7px;
    border-top: 1px solid var(--border);
    color: var(--text-muted);
  }
  button:hover {
    color: var(--text);
  }
  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }
  strong {
    color: var(--warning);
  }
  .list {
    display: flex;
    flex: none;
    height: calc(var(--rows) * var(--row-height) + 8px);
  }
  .reason {
    padding: 3px 0;
  }
  .reason::first-letter {
    text-transform: uppercase;
  }
</style>
