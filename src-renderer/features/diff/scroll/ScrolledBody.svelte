<script lang="ts">
  import type { ChapterFile } from '#contract/overview.ts';
  import { Resource } from '../../../client/index.ts';
  import { ProblemView } from '../../../ui/index.ts';
  import type { Annotation } from '../additions.ts';
  import type { EditorTools, Scroll } from './scroll.svelte.ts';
  import ScrolledDiff from './ScrolledDiff.svelte';

  interface Props {
    file: ChapterFile;
    scroll: Scroll;
    scroller: HTMLElement;
    tools: EditorTools;
    split: boolean;
    annotations: readonly Annotation[];
  }

  /** Holds a file's room in the scroll while it loads. */
  let { file, scroll, tools, ...rest }: Props = $props();

  const { path } = $derived(file);
  const openFile = $derived(tools.openFile);
  const loaded = new Resource(() => openFile(path));
</script>

{#if loaded.problem}
  <div class="problem"><ProblemView problem={loaded.problem} onretry={loaded.reload} /></div>
{:else if loaded.value}
  <div class="body" bind:offsetHeight={null, (heightPx) => scroll.keepBodyHeight(path, heightPx ?? 0)}>
    <ScrolledDiff file={loaded.value} hunks={file.hunks} {scroll} {tools} {...rest} />
  </div>
{:else}
  <div style:height="{scroll.bodyHeightOf(file)}px"></div>
{/if}

<style>
  .body {
    padding-bottom: 16px;
  }
  .problem {
    padding: 12px;
  }
</style>
