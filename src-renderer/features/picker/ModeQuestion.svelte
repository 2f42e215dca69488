<script lang="ts">
  import FileLock from '@lucide/svelte/icons/file-lock';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import type { OpenMode } from '#contract/repo.ts';
  import { Dialog, type Icon } from '../../ui/index.ts';
  import { OPEN_MODES } from '../workspace/index.ts';

  interface Props {
    repoName: string;
    /** What would keep a checkout from working now. */
    obstacle: string | undefined;
    onanswer: (mode: OpenMode) => void;
    onclose: () => void;
  }

  let { repoName, obstacle, onanswer, onclose }: Props = $props();
</script>

{#snippet answer(mode: OpenMode, Glyph: Icon, warning?: string)}
  <button data-autofocus={mode === 'readOnly' || undefined} onclick={() => onanswer(mode)}>
    <Glyph size={16} />
    <span class="vstack">
      <strong>{OPEN_MODES[mode].choice}</strong>
      <span class="muted">{OPEN_MODES[mode].effect}</span>
      {#if warning}<span class="text-warning">{warning}</span>{/if}
    </span>
  </button>
{/snippet}

<Dialog title="How should changes open?" width={480} {onclose} onconfirm={() => onanswer('readOnly')}>
  {@render answer('readOnly', FileLock)}
  {@render answer('reviewMode', GitBranch, obstacle)}
  <p class="muted small">
    Remembered for <strong>{repoName}</strong>. The switch beside Start review changes it.
  </p>
</Dialog>

<style>
  button {
    display: flex;
    gap: 10px;
    padding: 10px 12px;
    border: 1px solid var(--field-border);
    border-radius: var(--radius-lg);
  }
  button:hover {
    background: var(--hover);
  }
  button > :global(svg) {
    margin-top: 2px;
  }
</style>
