<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Rows2 from '@lucide/svelte/icons/rows-2';
  import type { Snippet } from 'svelte';
  import { CommandButton, commands } from '../../commands/index.ts';
  import { IconButton, LineCounts, Menu, PathLabel, type MenuEntry } from '../../ui/index.ts';
  import type { OpenFile } from './open-file.ts';

  interface Props {
    file: OpenFile;
    split: boolean;
    blamed: boolean;
    ignoresWhitespace: boolean;
    actions?: Snippet<[string]>;
  }

  let { file, split, blamed, ignoresWhitespace, actions }: Props = $props();
  const changed = $derived(file.diff?.file);
  const entries: MenuEntry[] = $derived([
    commands.menuAction('diff.toggleFolds'),
    {
      ...commands.menuAction('diff.toggleWhitespace'),
      label: `${ignoresWhitespace ? 'Show' : 'Hide'} whitespace changes`,
    },
    { ...commands.menuAction('diff.toggleBlame'), label: `${blamed ? 'Hide' : 'Show'} blame` },
    'separator',
    commands.menuAction('diff.find'),
    commands.menuAction('file.openInEditor'),
  ]);
</script>

<header class="hstack">
  <PathLabel path={file.path} />
  {#if changed}<LineCounts additions={changed.additions} deletions={changed.deletions} />{/if}
  <div class="tools hstack at-end">
    {#if changed}
      <CommandButton command="diff.previousChange" icon={ArrowUp} size="small" />
      <CommandButton command="diff.nextChange" icon={ArrowDown} size="small" />
      <CommandButton
        command="diff.toggleLayout"
        icon={split ? Rows2 : Columns2}
        text={split ? 'Unified' : 'Split'}
        size="small"
      />
    {/if}
    {@render actions?.(file.path)}
    <Menu {entries} align="end">
      {#snippet trigger(props)}<IconButton
          {...props}
          icon={Ellipsis}
          size="small"
          label="More for this file"
        />{/snippet}
    </Menu>
  </div>
</header>

<style>
  header {
    flex: none;
    height: 32px;
    padding: 0 8px 0 12px;
    border-bottom: 1px solid var(--border);
  }
  .tools {
    flex: none;
    gap: 2px;
  }
</style>
