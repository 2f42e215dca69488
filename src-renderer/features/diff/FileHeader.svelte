<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import History from '@lucide/svelte/icons/history';
  import Rows2 from '@lucide/svelte/icons/rows-2';
  import Search from '@lucide/svelte/icons/search';
  import Pilcrow from '@lucide/svelte/icons/pilcrow';
  import UnfoldVertical from '@lucide/svelte/icons/unfold-vertical';
  import type { Snippet } from 'svelte';
  import { CommandButton } from '../../commands/index.ts';
  import { LineCounts, PathLabel } from '../../ui/index.ts';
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
</script>

<header class="hstack">
  <PathLabel path={file.path} />
  {#if changed}<LineCounts additions={changed.additions} deletions={changed.deletions} />{/if}
  <div class="tools hstack at-end">
    {#if changed}
      <CommandButton command="diff.previousChange" icon={ArrowUp} size="small" />
      <CommandButton command="diff.nextChange" icon={ArrowDown} size="small" />
      <CommandButton command="diff.toggleFolds" icon={UnfoldVertical} size="small" />
      <CommandButton
        command="diff.toggleWhitespace"
        icon={Pilcrow}
        size="small"
        pressed={ignoresWhitespace}
      />
      <CommandButton command="diff.toggleBlame" icon={History} size="small" pressed={blamed} />
      <CommandButton command="diff.toggleLayout" icon={split ? Rows2 : Columns2} size="small" />
    {/if}
    <CommandButton command="diff.find" icon={Search} size="small" />
    {@render actions?.(file.path)}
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
