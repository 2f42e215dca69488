<script lang="ts">
  import { DropdownMenu } from 'bits-ui';
  import { toastProblem } from './feedback.svelte.ts';
  import Kbd from './Kbd.svelte';
  import type { MenuAction, MenuEntry } from './types.ts';

  let { entries }: { entries: readonly MenuEntry[] } = $props();

  // The menu gives focus back as it closes, so an action that moves focus has to come after that.
  const choose = (action: MenuAction): void =>
    void setTimeout(() => Promise.resolve(action.run()).catch(toastProblem));
</script>

<div class="menu">
  {#each entries as entry, index (index)}
    {#if entry === 'separator'}
      <hr />
    {:else}
      <DropdownMenu.Item disabled={entry.disabled} onSelect={() => choose(entry)}>
        {#snippet child({ props })}
          <div {...props} class={['item hstack', entry.danger && 'text-danger']}>
            {#if entry.icon}<entry.icon size={14} />{/if}
            <span class="truncate">{entry.label}</span>
            {#if entry.keys}<Kbd keys={entry.keys} />{/if}
          </div>
        {/snippet}
      </DropdownMenu.Item>
    {/if}
  {/each}
</div>

<style>
  :global([role='menu']) {
    outline: 0;
  }
  .menu {
    min-width: 180px;
    max-width: 400px;
    max-height: var(--bits-floating-available-height);
    padding: 4px;
    overflow: auto;
  }
  .item {
    height: var(--control-height);
    padding: 0 8px;
    border-radius: var(--radius);
    outline: 0;
    user-select: none;
  }
  .item[data-highlighted] {
    background: var(--selected);
  }
  .item[data-disabled] {
    opacity: 0.5;
  }
  span {
    flex: 1;
    padding-right: 16px;
  }
  hr {
    margin: 4px -4px;
    border: 0;
    border-top: 1px solid var(--border);
  }
</style>
