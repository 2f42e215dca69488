<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file';
  import { untrack } from 'svelte';
  import { settings } from '../../client/index.ts';
  import { useCommands } from '../../commands/index.ts';
  import { ContextMenu, EmptyState } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import type { EditorAdditions } from './additions.ts';
  import BlameBar from './BlameBar.svelte';
  import { codeMenu } from './code-menu.ts';
  import FileHeader from './FileHeader.svelte';
  import FileNotes from './FileNotes.svelte';
  import FindBar from './FindBar.svelte';
  import Insets from './Insets.svelte';
  import type { OpenFile } from './open-file.ts';
  import type { Reader } from './reader.svelte.ts';
  import { useInvisibles, useMoves } from './diff-aids.svelte.ts';
  import { hasRoomToSplit, switchLayout } from './split-layout.ts';
  import Version from './Version.svelte';
  import { useMovedFolds } from './views/fold-moves.svelte.ts';
  import OtherView from './views/OtherView.svelte';
  import { ViewChoice } from './views/view-choice.svelte.ts';
  import ViewBar from './views/ViewBar.svelte';

  const BLAME_WIDTH_PX = 240;
  /** In a narrow pane, blame shows only dates. The bar below names the commit. */
  const NARROW_BLAME = { belowPx: 800, widthPx: 104 };

  let {
    file,
    reader,
    annotations = [],
    extensions,
    menu = [],
    actions,
  }: EditorAdditions & { file: OpenFile; reader: Reader } = $props();

  const workspace = getWorkspace();
  let widthPx = $state(0);
  let host = $state<HTMLElement>();

  const view = new ViewChoice(workspace, () => file);
  const showsText = $derived(view.showsText);
  const { comparison } = $derived(file);
  const hasText = $derived(Boolean(comparison?.rows.length));
  const hasLines = $derived(hasText && showsText);
  const hasTwoSides = $derived(Boolean(comparison?.hasTwoSides) && showsText);
  const hasMoves = $derived(Boolean(view.classified?.moved.length));
  const canBlame = $derived(
    Boolean(workspace.change && hasLines && (!file.diff || file.diff.base?.kind === 'text')),
  );
  const blamed = $derived(canBlame && reader.showsBlame);
  const blameWidthPx = $derived(widthPx < NARROW_BLAME.belowPx ? NARROW_BLAME.widthPx : BLAME_WIDTH_PX);
  const hasRoom = $derived(hasRoomToSplit(reader, widthPx - (blamed ? blameWidthPx : 0)));
  const isMeasured = $derived(widthPx > 0);
  const split = $derived(hasTwoSides && hasRoom && settings.current.diffLayout === 'split');
  const own = $derived(annotations.filter(({ path }) => path === file.path));
  const onLines = $derived(own.filter(({ line }) => hasText && line !== null));
  const onFile = $derived(own.filter(({ line }) => !hasText || line === null));

  const entries = $derived(codeMenu(workspace, file.path, menu));

  $effect(() => {
    const [parent, shown, look] = [host, file, { split, blamed }];
    if (!parent || !hasLines || !isMeasured) return;
    return untrack(() => reader.mount(parent, shown, look, extensions?.(shown.path) ?? []));
  });

  $effect(() => {
    const [{ location }, { editor }] = [workspace, reader];
    if (location?.path === file.path && editor?.comparison === comparison) {
      untrack(() => reader.arrive(location, editor));
    }
  });

  /** An image, say, has no editor to take the focus that was asked for, or that the last file's editor had. */
  function takeFocusWithoutLines(pane: HTMLElement): void {
    const { location } = workspace;
    if (hasLines || location?.path !== file.path) return;
    // The keys can only scroll what has the focus.
    const target = pane.querySelector<HTMLElement>('.other') ?? pane;
    if (location.focus || document.activeElement === document.body) target.focus();
  }

  const toggleLayout = (): Promise<void> =>
    switchLayout(
      split ? 'unified' : 'split',
      reader,
      workspace.layout,
      widthPx - (blamed ? blameWidthPx : 0),
    );

  // svelte-ignore state_referenced_locally (a pane has one reader)
  for (const use of [useMoves, useInvisibles]) use(workspace, reader, () => file);
  useMovedFolds(view, () => reader.editor);

  useCommands({
    'diff.toggleBlame': { run: () => (reader.showsBlame = !reader.showsBlame), enabled: () => canBlame },
    'diff.toggleLayout': { run: toggleLayout, enabled: () => hasTwoSides },
    'diff.toggleFolds': {
      run: () => reader.editor?.toggleFolds(),
      enabled: () => hasTwoSides || (hasLines && hasMoves),
    },
    'diff.toggleText': { run: () => view.choose(!showsText), enabled: () => view.other !== null },
  });
</script>

<div
  class="pane"
  role="tabpanel"
  aria-label={file.path}
  tabindex="-1"
  bind:clientWidth={widthPx}
  {@attach takeFocusWithoutLines}
>
  <FileHeader {file} {split} {blamed} ignoresWhitespace={reader.ignoresWhitespace.value} {actions} />
  <FileNotes {file} />
  <ViewBar {view} />
  <FindBar editor={reader.editor} onopen={showsText ? undefined : () => view.choose(true)} />

  {#if onFile.length > 0}
    <div class="cards one-column">
      {#each onFile as { id, card } (id)}<card.component {...card.props} />{/each}
    </div>
  {/if}

  {#if !showsText}
    {#key file.path}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, which the keyboard must be able to do) -->
      <div class="other" tabindex="0"><OtherView {view} annotations={onLines} /></div>
    {/key}
  {:else if file.versions.length > 0}
    {#key file}
      <div class={['versions', hasLines && 'above']}>
        {#each file.versions as version (version.caption)}<Version {...version} />{/each}
      </div>
    {/key}
  {:else if !hasLines}
    <EmptyState icon={FileIcon} title="This file is empty" />
  {/if}

  <ContextMenu {entries}>
    <div
      class="diff-code"
      style:--blame-width="{blamed ? blameWidthPx : 0}px"
      hidden={!hasLines}
      bind:this={host}
      {@attach view.keepsTextOnceUsed}
    ></div>
  </ContextMenu>
  {#if blamed && workspace.change}
    <BlameBar changeId={workspace.change.id} path={file.path} editor={reader.editor} />
  {/if}
  {#if showsText}<Insets annotations={onLines} editor={reader.editor} />{/if}
</div>

<style>
  .diff-code {
    flex: 1;
    min-height: 0;
    contain: size;
  }
  .other {
    flex: 1;
    min-height: 0;
    overflow: auto;
  }
  .cards {
    flex: none;
    gap: 8px;
    max-height: 35%;
    padding: 8px 12px;
    overflow: auto;
    border-bottom: 1px solid var(--border);
  }
  .versions {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
    padding: 12px;
    overflow: auto;
  }
  .above {
    flex: none;
    max-height: 50%;
    border-bottom: 1px solid var(--border);
  }
</style>
