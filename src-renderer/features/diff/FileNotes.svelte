<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { printableName } from '#contract/printable.ts';
  import { commands } from '../../commands/index.ts';
  import type { OpenFile } from './open-file.ts';

  /** What the file's lines do not show. */
  let { file }: { file: OpenFile } = $props();

  const oldPath = $derived(file.diff?.file.oldPath);
  const { notes, hiddenWhitespace, invisibles } = $derived(file);
</script>

{#if oldPath !== undefined || notes.length > 0 || hiddenWhitespace || invisibles?.summary}
  <div class="notes muted small" role="note">
    {#if invisibles?.isAlarming}<TriangleAlert size={14} color="var(--danger)" />{:else}<Info
        size={14}
      />{/if}
    <ul>
      {#if invisibles?.summary}
        <li>
          <span class={{ 'text-danger': invisibles.isAlarming }}>{invisibles.summary}</span>
          <button class="link" onclick={() => commands.run('diff.nextInvisible')}>Go to next</button>
        </li>
      {/if}
      {#if oldPath !== undefined}<li>Renamed from <code>{printableName(oldPath)}</code></li>{/if}
      {#each notes as note (note)}<li>{note}</li>{/each}
      {#if hiddenWhitespace}
        <li>
          {hiddenWhitespace}
          <button class="link" onclick={() => commands.run('diff.toggleWhitespace')}>Show whitespace</button>
        </li>
      {/if}
    </ul>
  </div>
{/if}

<style>
  .notes {
    display: flex;
    flex: none;
    gap: 8px;
    padding: 4px 12px;
    border-bottom: 1px solid var(--border);
    line-height: 20px;
    overflow-wrap: anywhere;
  }
  .notes > :global(svg) {
    margin-top: 3px;
  }
  li {
    display: inline;
  }
  li + li::before {
    margin: 0 8px;
    content: '·';
  }
  code {
    color: var(--text);
  }
  button {
    margin-left: 6px;
  }
</style>
