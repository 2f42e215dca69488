<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { tick } from 'svelte';
  import { printableName } from '#contract/printable.ts';
  import { ContextMenu, copyText, splitPath, type MenuEntry } from '../../ui/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import type { Tabs } from './tabs.svelte.ts';

  let { tabs }: { tabs: Tabs } = $props();

  const workspace = getWorkspace();
  const active = $derived(tabs.active);
  let strip = $state<HTMLElement>();
  let entries = $state.raw<MenuEntry[]>([]);
  let width = $state(0);

  const activeTab = (): HTMLElement | null | undefined => strip?.querySelector('[aria-selected=true]');

  $effect(() => {
    void [active, tabs.paths, width];
    activeTab()?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });

  /** As much of its folder as tells this tab from others of the same name. */
  function folderHint(path: string): string {
    const parts = path.split('/');
    const isShared = (length: number): boolean =>
      tabs.paths.some(
        (other) => other !== path && `/${other}`.endsWith(`/${parts.slice(-length).join('/')}`),
      );
    let length = 1;
    while (length < parts.length && isShared(length)) length += 1;
    return parts.slice(-length, -1).join('/');
  }

  function menuFor(path: string): MenuEntry[] {
    const others = tabs.paths.filter((other) => other !== path);
    return [
      { label: 'Keep open', disabled: path !== tabs.preview, run: () => tabs.keep(path) },
      { label: 'Copy path', run: () => copyText(path, 'Path copied') },
      'separator',
      { label: 'Close', run: () => tabs.close([path]) },
      { label: 'Close others', disabled: others.length === 0, run: () => tabs.close(others) },
      { label: 'Close all', run: () => tabs.close(tabs.paths) },
    ];
  }

  async function onkeydown(event: KeyboardEvent, path: string): Promise<void> {
    const action = {
      ArrowRight: () => tabs.step(1),
      ArrowLeft: () => tabs.step(-1),
      Delete: () => tabs.close([path]),
      Enter: () => workspace.open({ path, focus: true }),
    }[event.key];
    if (!action || event.altKey) return;
    event.preventDefault();
    action();
    await tick();
    if (event.key !== 'Enter') activeTab()?.focus();
  }
</script>

<ContextMenu {entries}>
  <div
    class="strip"
    role="tablist"
    aria-label="Open files"
    bind:this={strip}
    bind:clientWidth={width}
    onwheel={({ currentTarget, deltaY }) => (currentTarget.scrollLeft += deltaY)}
  >
    {#each tabs.paths as path (path)}
      {const file = $derived(workspace.changedFile(path))}
      <div
        role="tab"
        class={{ preview: path === tabs.preview }}
        title={printableName(path)}
        tabindex={path === (active ?? tabs.paths[0]) ? 0 : -1}
        aria-selected={path === active}
        onclick={() => tabs.select(path)}
        ondblclick={() => tabs.keep(path)}
        onauxclick={({ button }) => button === 1 && tabs.close([path])}
        oncontextmenu={() => (entries = menuFor(path))}
        onkeydown={(event) => onkeydown(event, path)}
      >
        {#if file}<StatusBadge status={file.status} form="word" />{/if}
        <span class="name truncate">{printableName(splitPath(path).name)}</span>
        {#if folderHint(path)}<span class="truncate muted small">{folderHint(path)}</span>{/if}
        <!-- A tab may hold no control of its own. The keyboard closes it with Delete. -->
        <span
          class="close"
          aria-hidden="true"
          title="Close"
          onclick={(event) => {
            event.stopPropagation();
            tabs.close([path]);
          }}
        >
          <X size={14} />
        </span>
      </div>
    {/each}
    <div class="grow" oncontextmenu={(event) => event.stopPropagation()} aria-hidden="true"></div>
  </div>
</ContextMenu>

<style>
  .strip {
    display: flex;
    flex: 1;
    min-width: 0;
    height: var(--bar-height);
    overflow: auto hidden;
    background: var(--panel);
    box-shadow: inset 0 -1px var(--border);
    scrollbar-width: none;
    user-select: none;
  }
  [role='tab'] {
    display: flex;
    flex: none;
    align-items: center;
    gap: 6px;
    max-width: 300px;
    padding: 0 4px 0 12px;
    border-right: 1px solid var(--border);
    color: var(--text-muted);
    cursor: default;
  }
  [role='tab']:hover {
    color: var(--text);
  }
  [aria-selected='true'] {
    background: var(--surface);
    color: var(--text);
  }
  .name {
    flex: none;
    max-width: 200px;
    padding-right: 2px;
  }
  .preview .name {
    font-style: italic;
  }
  .close {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-left: -4px;
    border-radius: var(--radius);
    color: var(--text-muted);
    opacity: 0;
  }
  :is([role='tab']:hover, [aria-selected='true']) .close {
    opacity: 1;
  }
  .close:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
