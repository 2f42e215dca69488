<script lang="ts" module>
  import type { Component } from 'svelte';
  import type { PanelId } from '../features/workspace/index.ts';
  import type { Icon } from '../ui/index.ts';

  export interface Panel {
    id: PanelId;
    title: string;
    /** Shown in place of the title. */
    icon?: Icon;
    /** Fills a flex column. It stays mounted while another tab shows, or the pane is closed. */
    content: Component;
    /** Shown beside the title, unless it is zero. */
    count?: () => number;
  }
</script>

<script lang="ts">
  import { Tabs } from 'bits-ui';
  import { getWorkspace } from '../features/workspace/index.ts';
  import { Badge } from '../ui/index.ts';

  let { panels }: { panels: readonly Panel[] } = $props();

  const { layout } = getWorkspace();
  const current = $derived(panels.find(({ id }) => id === layout.panel.value) ?? panels[0]);
</script>

<Tabs.Root
  bind:value={() => current?.id ?? '', (id) => layout.showPanel(id as PanelId)}
  style="display: contents"
>
  <Tabs.List aria-label="Side panel">
    {#snippet child({ props })}
      <div {...props} class="tabs">
        {#each panels as { id, title, icon: Glyph, count } (id)}
          <Tabs.Trigger value={id}>
            {#snippet child({ props })}
              <button {...props} title={Glyph && title}>
                {#if Glyph}<Glyph size={16} /><span class="visually-hidden">{title}</span>{:else}{title}{/if}
                {#if count?.()}<Badge>{count()}</Badge>{/if}
              </button>
            {/snippet}
          </Tabs.Trigger>
        {/each}
      </div>
    {/snippet}
  </Tabs.List>
  {#each panels as panel (panel.id)}
    <Tabs.Content value={panel.id} tabindex={-1}>
      {#snippet child({ props })}
        <div {...props} class="content pane"><panel.content /></div>
      {/snippet}
    </Tabs.Content>
  {/each}
</Tabs.Root>

<style>
  .tabs {
    display: flex;
    flex: none;
    height: var(--bar-height);
    padding: 0 4px;
    overflow-x: auto;
    scrollbar-width: none;
    box-shadow: inset 0 -1px var(--border);
  }
  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 8px;
    color: var(--text-muted);
  }
  button:hover,
  button[aria-selected='true'] {
    color: var(--text);
  }
  button[aria-selected='true']::after {
    position: absolute;
    inset: auto 8px 0;
    height: 2px;
    background: var(--accent);
    content: '';
  }
  .content {
    outline: 0;
  }
</style>
