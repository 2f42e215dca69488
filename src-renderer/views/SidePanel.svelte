<script lang="ts" module>
  import type { Component } from 'svelte';
  import type { PanelId } from '../features/workspace/index.ts';

  export interface Panel {
    id: PanelId;
    title: string;
    /** Fills a flex column. It stays mounted while another tab shows, or the pane is closed. */
    content: Component;
    /** Shown beside the title, unless it is zero. */
    count?: () => number;
  }
</script>

<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Tabs } from 'bits-ui';
  import { getWorkspace } from '../features/workspace/index.ts';
  import { Badge, IconButton } from '../ui/index.ts';

  let { panels }: { panels: readonly Panel[] } = $props();

  const { layout } = getWorkspace();
  const current = $derived(panels.find(({ id }) => id === layout.panel) ?? panels[0]);
  let tabs = $state<HTMLElement | null>(null);

  function close(): void {
    tabs?.querySelector<HTMLElement>('[aria-selected=true]')?.focus();
    layout.panelOpen = false;
  }
</script>

<Tabs.Root
  orientation="vertical"
  activationMode={layout.panelOpen ? 'automatic' : 'manual'}
  bind:value={() => (layout.panelOpen && current ? current.id : ''), (id) => layout.showPanel(id as PanelId)}
  style="display: contents"
>
  <Tabs.List aria-label="Side panel" bind:ref={tabs}>
    {#snippet child({ props })}
      <div {...props} class="tabs vstack small">
        {#each panels as { id, title, count } (id)}
          <Tabs.Trigger value={id}>
            {#snippet child({ props })}
              <button {...props}>
                <span class="title">{title}</span>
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
  {#if layout.panelOpen}
    <div class="head spread">
      <h2 class="truncate">{current?.title}</h2>
      <IconButton icon={X} size="small" label="Hide the side panel" onclick={close} />
    </div>
  {/if}
</Tabs.Root>

<style>
  /* At the window's edge, outside the pane, whose width is zero while it is shut. */
  .tabs {
    position: absolute;
    inset: 0 0 0 auto;
    width: var(--tabs-width);
    overflow: hidden auto;
    scrollbar-width: none;
    background: var(--panel);
  }
  button {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: center;
    gap: 6px;
    padding: 10px 0;
    color: var(--text-muted);
  }
  .title {
    white-space: nowrap;
    writing-mode: vertical-rl;
  }
  button:hover {
    background: var(--hover);
    color: var(--text);
  }
  button[aria-selected='true'] {
    background: var(--selected);
    color: var(--text);
    box-shadow: inset 2px 0 var(--accent);
  }
  .head {
    flex: none;
    order: -1;
    height: var(--bar-height);
    padding: 0 8px 0 12px;
    box-shadow: inset 0 -1px var(--border);
  }
  .content {
    outline: 0;
  }
  .head,
  .content {
    border-right: 1px solid var(--border);
  }
</style>
