<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from 'paneforge';
  import type { Snippet } from 'svelte';
  import { innerWidth } from 'svelte/reactivity/window';
  import { useCommands } from '../commands/index.ts';
  import { getWorkspace } from '../features/workspace/index.ts';
  import { focusNextPane } from './pane-focus.ts';

  const MIN_FILES_PX = 200;
  const MIN_PANEL_PX = 300;
  const MIN_EDITOR_PERCENT = 25;
  /** The side panel's tabs, which stay in view while it is shut. */
  const TABS_PX = 28;

  let { files, editor, panel }: { files: Snippet; editor: Snippet; panel: Snippet } = $props();

  const workspace = getWorkspace();
  const { layout } = workspace;
  let main = $state<HTMLElement>();
  let group = $state<ReturnType<typeof PaneGroup>>();
  let dragging = false;

  // The library counts in percent, and the layout in pixels.
  const onePercentPx = $derived(((innerWidth.current ?? 0) - TABS_PX) / 100);
  const canDock = $derived(!layout.narrow);
  const sizes = $derived.by((): [number, number, number] => {
    const left = layout.filesOpen ? layout.filesWidth.value / onePercentPx : 0;
    const right = canDock && layout.panelOpen ? layout.panelWidth.value / onePercentPx : 0;
    const fit = Math.min(1, (100 - MIN_EDITOR_PERCENT) / (left + right));
    return [left * fit, 100 - (left + right) * fit, right * fit];
  });

  $effect(() => group?.setLayout(sizes));

  function onLayoutChange([left = 0, , right = 0]: number[]): void {
    const byUser = dragging || document.activeElement?.hasAttribute('data-pane-resizer');
    if (!byUser) return group?.setLayout(sizes);
    // Only what was dragged counts as a choice, since opening one pane may hide the other.
    const [filesOpen, panelOpen] = [left > 0, right > 0];
    if (filesOpen !== layout.filesOpen) layout.filesOpen = filesOpen;
    else if (canDock && panelOpen !== layout.panelOpen) layout.panelOpen = panelOpen;
    if (filesOpen) layout.filesWidth.value = Math.round(left * onePercentPx);
    if (panelOpen) layout.panelWidth.value = Math.round(right * onePercentPx);
  }

  function closeOverlay(event: KeyboardEvent): void {
    if (event.key === 'Escape' && layout.narrow && !event.defaultPrevented) layout.panelOpen = false;
  }

  function focusCode(): void {
    main?.focus();
    workspace.focusCode();
  }

  useCommands({
    'pane.toggleFiles': () => (layout.filesOpen = !layout.filesOpen),
    'pane.togglePanel': () => (layout.panelOpen = !layout.panelOpen),
    'pane.code': focusCode,
    'pane.next': () => focusNextPane(1),
    'pane.previous': () => focusNextPane(-1),
  });
</script>

<svelte:window onkeydown={closeOverlay} />

{#snippet resizer(label: string, hidden: boolean)}
  <PaneResizer class="resizer" aria-label={label} {hidden} onDraggingChange={(now) => (dragging = now)} />
{/snippet}

<div class="panes" style:--tabs-width="{TABS_PX}px">
  <PaneGroup direction="horizontal" keyboardResizeBy={2} {onLayoutChange} bind:this={group}>
    <Pane order={1} collapsible minSize={Math.min(30, MIN_FILES_PX / onePercentPx)}>
      <nav aria-label="Files" data-region tabindex="-1" hidden={!layout.filesOpen}>
        {@render files()}
      </nav>
    </Pane>
    {@render resizer('Resize the file list', false)}
    <Pane order={2} minSize={MIN_EDITOR_PERCENT}>
      <main aria-label="Editor" data-region tabindex="-1" bind:this={main}>{@render editor()}</main>
    </Pane>
    {@render resizer('Resize the side panel', !canDock)}
    <Pane order={3} collapsible minSize={Math.min(30, MIN_PANEL_PX / onePercentPx)}>
      <aside
        aria-label="Side panel"
        data-region={layout.panelOpen || undefined}
        tabindex="-1"
        class={{ overlay: layout.narrow && layout.panelOpen }}
      >
        {@render panel()}
      </aside>
    </Pane>
  </PaneGroup>
</div>

<style>
  .panes {
    position: relative;
    flex: 1;
    min-height: 0;
    padding-right: var(--tabs-width);
  }
  nav,
  main,
  aside {
    display: flex;
    flex-direction: column;
    height: 100%;
  }
  nav,
  aside {
    background: var(--panel);
  }
  .overlay {
    position: absolute;
    inset: 0 0 0 auto;
    z-index: var(--layer-overlay);
    width: min(400px, 100%);
    padding-right: var(--tabs-width);
    border-left: 1px solid var(--border);
    box-shadow: var(--shadow);
  }
  .panes :global(.resizer) {
    position: relative;
    z-index: 350;
    width: 1px;
    outline: 0;
    background: var(--border);
  }
  .panes :global(.resizer::after) {
    position: absolute;
    inset: 0 -3px;
    content: '';
  }
  .panes :global(.resizer:is(:hover, :focus-visible, [data-active='pointer'])) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
