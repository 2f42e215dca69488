<script lang="ts">
  import { LineCounts, PathLabel } from '../../ui/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';

  let { path, number, note }: { path: string; number?: number; note?: string } = $props();

  const workspace = getWorkspace();
  const file = $derived(workspace.changedFile(path));
</script>

<span class="line hstack">
  {#if number}<span class="number muted small numeric">{number}</span>{/if}
  {#if file}<StatusBadge status={file.status} />{/if}
  <PathLabel {path} />
  <span class="note truncate muted small" title={note}>{note}</span>
  {#if file}<LineCounts additions={file.additions} deletions={file.deletions} />{/if}
</span>

<style>
  .line {
    height: var(--row-height);
  }
  .number {
    flex: none;
    min-width: 2ch;
    text-align: right;
  }
  .note {
    flex: 1 1 0;
    min-width: min(25%, 120px);
  }
  .note:empty {
    min-width: 0;
  }
</style>
