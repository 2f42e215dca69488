<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Command from '@lucide/svelte/icons/command';
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import PanelLeft from '@lucide/svelte/icons/panel-left';
  import Settings from '@lucide/svelte/icons/settings';
  import type { Snippet } from 'svelte';
  import { printable } from '#contract/printable.ts';
  import { branchLabel, type PullRequest } from '#contract/pulls.ts';
  import { CommandButton, commands } from '../commands/index.ts';
  import { StackMenu } from '../features/stack/index.ts';
  import { getWorkspace } from '../features/workspace/index.ts';
  import { Button, copyText, Menu, type MenuEntry } from '../ui/index.ts';

  /** `children` are actions on the open change. `subject` takes the place of the button that names it. */
  let { children, subject, pull }: { children?: Snippet; subject?: Snippet; pull?: PullRequest | undefined } =
    $props();

  const { repo, whole: change } = getWorkspace();

  const name = $derived.by(() => {
    if (!change || change.range.uncommitted) return 'Uncommitted changes';
    const label = branchLabel(change.range.branch, pull?.forge.sign);
    return pull && label !== change.range.branch ? `${label} ${printable(pull.title)}` : label;
  });

  const repoMenu: MenuEntry[] = $derived([
    commands.menuAction('repo.open'),
    commands.menuAction('compare.choose'),
    { label: 'Copy path', run: () => copyText(repo.root, 'Path copied') },
    'separator',
    commands.menuAction('repo.close'),
  ]);
</script>

<header>
  <Menu entries={repoMenu}>
    {#snippet trigger(props)}
      <Button {...props} variant="ghost" icon={FolderGit2} title={repo.root}>
        <strong class="truncate">{repo.name}</strong>
      </Button>
    {/snippet}
  </Menu>
  <span class="divider" aria-hidden="true">/</span>
  {#if subject}{@render subject()}{:else}<Button
      variant="ghost"
      icon={GitCompareArrows}
      title="Choose a change"
      onclick={() => commands.run('review.choose')}
    >
      {#if change}
        <span class="truncate muted">{change.range.baseRef}</span>
        <ArrowLeft size={12} />
        <span class="truncate">{name}</span>
      {:else}
        <span class="truncate muted">No change open</span>
      {/if}
      <ChevronDown size={12} />
    </Button>
    <StackMenu />{/if}

  <div class="actions hstack at-end">
    {@render children?.()}
    <CommandButton command="palette.open" icon={Command} />
    <CommandButton command="pane.toggleFiles" icon={PanelLeft} />
    <CommandButton command="settings.open" icon={Settings} />
  </div>
</header>

<style>
  header {
    display: flex;
    flex: none;
    align-items: center;
    height: 40px;
    padding: 0 6px 0 4px;
    border-bottom: 1px solid var(--border);
    background: var(--panel);
  }
  header > :global(button.button) {
    flex: 0 1 auto;
    min-width: 0;
  }
  .divider {
    padding: 0 2px;
    color: var(--field-border);
  }
  .actions {
    gap: 4px;
    padding-left: 12px;
  }
</style>
