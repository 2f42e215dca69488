<script lang="ts">
  import { Badge, LineCounts, PathLabel } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { DiffLine, ShownFile } from './diff-lines.ts';
  import DiffLines from './DiffLines.svelte';

  let { file }: { file: ShownFile } = $props();
  const workspace = getWorkspace();
  const path = $derived(file.path);
  const linesWith = (sign: DiffLine['sign']): number =>
    file.lines.filter((line) => line.sign === sign).length;
</script>

<div class="head small hstack">
  <button
    disabled={file.line === undefined || file.created}
    onclick={() => workspace.open({ path, line: file.line })}
  >
    <PathLabel path={path || 'No file named'} />
  </button>
  {#if file.created}<Badge tone="added">New</Badge>{/if}
  <LineCounts additions={linesWith('+')} deletions={linesWith('-')} />
</div>
<DiffLines {file} />

<style>
  .head {
    height: var(--control-height);
    padding: 0 8px;
    border-bottom: 1px solid var(--border);
  }
  button {
    display: flex;
    min-width: 0;
    margin-right: auto;
  }
  button:hover:enabled {
    text-decoration: underline;
    cursor: pointer;
  }
</style>
