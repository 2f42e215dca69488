<script lang="ts">
  import { onMount, untrack, type Snippet } from 'svelte';
  import { describeMerge, pairOf, type BranchComparison } from '#contract/compare.ts';
  import type { RepoInfo } from '#contract/repo.ts';
  import { useUndo } from '../commands/index.ts';
  import { Chat, ChatPanel, ChatStatus, setChat } from '../features/chat/index.ts';
  import {
    BranchesButton,
    ComparedFiles,
    ComparedFileView,
    ComparedSymbols,
    CompareSummary,
    setSideBySide,
    SideBySide,
  } from '../features/compare/index.ts';
  import { setWorkspace, Workspace } from '../features/workspace/index.ts';
  import Panes from './Panes.svelte';
  import SidePanel, { type Panel } from './SidePanel.svelte';
  import StatusBar from './StatusBar.svelte';
  import TopBar from './TopBar.svelte';

  /** Each comparison gets a view of its own. */
  let props: { repo: RepoInfo; found: BranchComparison; close: Snippet } = $props();
  const { repo, found, close } = untrack(() => props);

  const { layout } = setWorkspace(new Workspace(repo, null, null, pairOf(found)));
  onMount(() => layout.offerPanel('structure'));
  useUndo();
  const sideBySide = setSideBySide(new SideBySide(found));
  setChat(new Chat(() => undefined));

  const path = $derived(sideBySide.spot?.path);
  const panels: Panel[] = [
    { id: 'structure', title: 'Symbols', content: ComparedSymbols },
    { id: 'chat', title: 'Chat', content: ChatPanel },
  ];
</script>

<TopBar>
  {#snippet subject()}<BranchesButton />{/snippet}
  {@render close()}
</TopBar>

<Panes>
  {#snippet files()}<ComparedFiles />{/snippet}
  {#snippet editor()}
    {#if path === undefined}
      <CompareSummary />
    {:else}
      {#key path}<ComparedFileView {path} />{/key}
    {/if}
  {/snippet}
  {#snippet panel()}<SidePanel {panels} />{/snippet}
</Panes>

<StatusBar>
  {#snippet start()}<span class="truncate">{describeMerge(found)}</span>{/snippet}
  {#snippet end()}<ChatStatus />{/snippet}
</StatusBar>
