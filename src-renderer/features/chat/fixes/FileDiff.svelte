<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import { Badge, keyboardScrollable, LineCounts, PathLabel } from '../../../ui/index.ts';
  import { highlight } from '../../diff/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { DiffLine, ShownFile } from './diff-lines.ts';

  const KINDS = { '+': 'added', '-': 'removed', ' ': 'same', gap: 'gap' };

  let { file }: { file: ShownFile } = $props();
  const workspace = getWorkspace();
  const path = $derived(file.path);
  const linesWith = (sign: DiffLine['sign']): number =>
    file.lines.filter((line) => line.sign === sign).length;

  const colour =
    (text: string): Attachment =>
    (code) => {
      let current = true;
      code.replaceChildren(text);
      void highlight(text, path).then((coloured) => current && code.replaceChildren(coloured));
      return () => (current = false);
    };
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
<div class="scroller mono" {@attach keyboardScrollable}>
  <div class="lines">
    {#each file.lines as line, index (index)}
      {const text = $derived(line.text)}
      <div class={KINDS[line.sign]}>
        <span class="sign">{line.sign === 'gap' ? '⋯' : line.sign}</span><code {@attach colour(text)}></code>
      </div>
    {/each}
  </div>
</div>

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
  .scroller {
    max-height: 360px;
    overflow: auto;
    border-bottom: 1px solid var(--border);
    background: var(--surface);
  }
  .lines {
    line-height: var(--code-line-height);
    /* What a fix changes is often at the end of a long line. */
    white-space: pre-wrap;
    overflow-wrap: anywhere;
    tab-size: 4;
  }
  .lines > div {
    display: flex;
    padding-right: 8px;
  }
  .sign {
    flex: none;
    width: 20px;
    color: var(--text-muted);
    text-align: center;
    user-select: none;
  }
  .added {
    background: var(--added-line);
  }
  .removed {
    background: var(--removed-line);
  }
  .gap {
    background: var(--hover);
  }
</style>
