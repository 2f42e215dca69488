<script lang="ts">
  import { keyboardScrollable } from '../../../ui/index.ts';
  import { CodeLine } from '../../diff/index.ts';
  import type { ShownFile } from './diff-lines.ts';

  const KINDS = { '+': 'added', '-': 'removed', ' ': 'same', gap: 'gap' };

  let { file }: { file: ShownFile } = $props();
  const path = $derived(file.path);
</script>

<div class="scroller mono" {@attach keyboardScrollable}>
  <div class="lines">
    {#each file.lines as line, index (index)}
      {const text = $derived(line.text)}
      <div class={KINDS[line.sign]}>
        <span class="sign">{line.sign === 'gap' ? '⋯' : line.sign}</span><CodeLine {text} language={path} />
      </div>
    {/each}
  </div>
</div>

<style>
  .scroller {
    max-height: 360px;
    overflow: auto;
    background: var(--surface);
  }
  .scroller:not(:last-child) {
    border-bottom: 1px solid var(--border);
  }
  .lines {
    line-height: var(--code-line-height);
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
