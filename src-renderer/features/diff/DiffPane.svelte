<script lang="ts">
  import FileIcon from '@lucide/svelte/icons/file';
  import { untrack } from 'svelte';
  import { settings } from '../../client/index.ts';
  import { EmptyState } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import type { Annotation } from './additions.ts';
  import type { RevealTarget } from './editor/diff-editor.ts';
  import { NARROWEST_SPLIT_PX } from './editor/layouts.ts';
  import FileNotes from './FileNotes.svelte';
  import Insets from './Insets.svelte';
  import type { OpenFile } from './open-file.ts';
  import PaneKeys from './PaneKeys.svelte';
  import { Reader } from './reader.svelte.ts';
  import Version from './Version.svelte';

  interface Props {
    file: OpenFile;
    annotations: readonly Annotation[];
    /** Where to go whenever the workspace's location is set. */
    arrival: { lines: RevealTarget | undefined; focus: boolean };
    /** Of several panes, only one answers the editor's commands. */
    takesKeys: boolean;
  }

  /** A diff that is not of the open change, and that may share the screen with another. */
  let { file, annotations, arrival, takesKeys }: Props = $props();

  const workspace = getWorkspace();
  const reader = new Reader(workspace);
  let widthPx = $state(0);
  let host = $state<HTMLElement>();

  const hasLines = $derived(Boolean(file.comparison?.rows.length));
  const isMeasured = $derived(widthPx > 0);
  const split = $derived(
    Boolean(file.comparison?.hasTwoSides) &&
      widthPx >= NARROWEST_SPLIT_PX &&
      settings.current.diffLayout === 'split',
  );

  $effect(() => {
    const [parent, shown, look] = [host, file, { split, blamed: false }];
    if (parent && hasLines && isMeasured) return untrack(() => reader.mount(parent, shown, look, []));
  });

  let arrivedAt: unknown;
  $effect(() => {
    const [{ location }, { editor }] = [workspace, reader];
    if (!editor || location === arrivedAt) return;
    arrivedAt = location;
    untrack(() => {
      if (arrival.focus) editor.focus();
      if (arrival.lines) editor.reveal(arrival.lines);
    });
  });
</script>

<div class="pane" bind:clientWidth={widthPx}>
  <FileNotes {file} />
  {#if takesKeys}<PaneKeys {file} {reader} />{/if}
  {#if file.versions.length > 0}
    <div class="versions">
      {#each file.versions as version (version.caption)}<Version {...version} />{/each}
    </div>
  {:else if !hasLines}
    <EmptyState icon={FileIcon} title="This file is empty" />
  {/if}
  <div class="diff-code" style:--blame-width="0px" hidden={!hasLines} bind:this={host}></div>
  <Insets {annotations} editor={reader.editor} />
</div>

<style>
  .diff-code {
    flex: 1;
    contain: size;
  }
  .versions {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
    padding: 12px;
    overflow: auto;
  }
</style>
