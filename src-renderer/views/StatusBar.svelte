<script lang="ts">
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import type { Snippet } from 'svelte';
  import { CommandButton } from '../commands/index.ts';

  /** Progress goes at the `start`; the model and its cost at the `end`. */
  let { start, end }: { start: Snippet; end: Snippet } = $props();
</script>

<footer class="muted small numeric">
  <div class="hstack">{@render start()}</div>
  <div class="hstack">
    {@render end()}
    <CommandButton command="help.shortcuts" icon={Keyboard} size="small" />
  </div>
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    justify-content: space-between;
    gap: 16px;
    height: calc(var(--row-height) + 1px);
    padding: 0 8px 0 12px;
    border-top: 1px solid var(--border);
    background: var(--panel);
    white-space: nowrap;
  }
  div {
    gap: 12px;
    min-width: 0;
    overflow: hidden;
  }
</style>
