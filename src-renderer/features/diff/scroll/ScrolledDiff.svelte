<script lang="ts">
  import { untrack } from 'svelte';
  import { useCommands } from '../../../commands/index.ts';
  import { ContextMenu } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import type { Annotation } from '../additions.ts';
  import { codeMenu } from '../code-menu.ts';
  import { useInvisibles, useMoves } from '../diff-aids.svelte.ts';
  import { DiffEditor } from '../editor/diff-editor.ts';
  import type { ViewPosition } from '../editor/view-position.ts';
  import type { MovePlace } from '../model/moves.ts';
  import FileNotes from '../FileNotes.svelte';
  import { takeHeldPlace } from '../held-place.ts';
  import Insets from '../Insets.svelte';
  import type { OpenFile } from '../open-file.ts';
  import Version from '../Version.svelte';
  import Cards from '../views/Cards.svelte';
  import { useMovedFolds } from '../views/fold-moves.svelte.ts';
  import OtherView from '../views/OtherView.svelte';
  import { ViewChoice } from '../views/view-choice.svelte.ts';
  import ViewBar from '../views/ViewBar.svelte';
  import { HEADER_PX, type EditorTools, type Scroll } from './scroll.svelte.ts';

  interface Props {
    file: OpenFile;
    /** Indexes of the hunks to show. By default, all. */
    hunks: readonly number[] | undefined;
    scroll: Scroll;
    scroller: HTMLElement;
    tools: EditorTools;
    split: boolean;
    annotations: readonly Annotation[];
  }

  let { file, hunks, scroll, scroller, tools, split, annotations }: Props = $props();

  const workspace = getWorkspace();
  const view = new ViewChoice(workspace, () => file);
  let host = $state<HTMLElement>();
  let editor = $state.raw<DiffEditor>();

  const isSplit = $derived(split && Boolean(file.comparison?.hasTwoSides));
  /** A file that was only renamed would otherwise be shown in full. */
  const hasLines = $derived(
    Boolean(file.comparison?.edits.length || (file.comparison && annotations.length > 0)),
  );

  /** When the layout changes, the file being read keeps the reader's place for all of them. */
  let placeBeforeRelayout: ViewPosition | undefined;

  function mount(parent: HTMLElement, shown: OpenFile, split: boolean): (() => void) | undefined {
    const { path, comparison, diff } = shown;
    if (!comparison) return undefined;
    const made = new DiffEditor({
      parent,
      comparison,
      split,
      blamed: false,
      outer: { element: scroller, coveredPx: HEADER_PX },
      onlyHunks: hunks?.flatMap((index) => diff?.hunks[index] ?? []),
      extensions: tools.extensions?.(path) ?? [],
      paths: { base: diff?.file.oldPath ?? path, tip: path },
      place: takeHeldPlace(workspace, 'scroll', path, comparison) ??
        placeBeforeRelayout ?? { unfolded: scroll.unfolded.get(path) ?? [], anchor: null, cursor: null },
      onjump: (place) => tools.reader.jumpTo(place),
      onselect(cursor, selection) {
        // A form that closes in one file moves its cursor, even when the reader has gone on to another.
        if (workspace.location?.path !== path && !made.hasFocus) return;
        scroll.follow(path);
        workspace.cursor = cursor && { path, ...cursor };
        workspace.selection = selection && { path, ...selection };
      },
    });
    editor = made;
    scroll.editors.set(path, made);
    return () => {
      const { place } = made;
      scroll.unfolded.set(path, place.unfolded);
      placeBeforeRelayout = workspace.location?.path === path ? place : undefined;
      scroll.editors.delete(path);
      made.destroy();
      editor = undefined;
    };
  }

  $effect(() => {
    const [parent, shown, inTwo] = [host, file, isSplit];
    if (parent) return untrack(() => mount(parent, shown, inTwo));
  });

  const own = {
    get editor() {
      return editor;
    },
    jumpTo: (place: MovePlace) => tools.reader.jumpTo(place),
  };
  for (const use of [useMoves, useInvisibles]) use(workspace, own, () => file);
  useMovedFolds(view, () => editor);
  useCommands({
    'diff.toggleText': {
      run: () => view.choose(!view.showsText),
      enabled: () => view.other !== null && workspace.location?.path === file.path,
    },
  });
</script>

<FileNotes {file} />
<ViewBar {view} />
{#if !view.showsText}
  <OtherView {view} {annotations} />
{:else}
  {#if file.versions.length > 0}
    <div class="versions">
      {#each file.versions as version (version.caption)}<Version {...version} />{/each}
    </div>
  {/if}
  {#if hasLines}
    <ContextMenu entries={codeMenu(workspace, file.path, tools.menu ?? [])}>
      <div bind:this={host}></div>
    </ContextMenu>
    <Insets {annotations} {editor} />
  {:else}
    <Cards {annotations} />
  {/if}
{/if}

<style>
  .versions {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
    padding: 12px;
  }
</style>
