<script lang="ts">
  import type { Annotation } from '../additions.ts';
  import Cards from './Cards.svelte';
  import FoldedNotice from './FoldedNotice.svelte';
  import NotebookCells from './NotebookCells.svelte';
  import PackageTable from './PackageTable.svelte';
  import RenderedMarkdown from './RenderedMarkdown.svelte';
  import type { ViewChoice } from './view-choice.svelte.ts';

  /** A file as anything but its text, at its full height. `annotations` are those on its lines. */
  let { view, annotations }: { view: ViewChoice; annotations: readonly Annotation[] } = $props();

  const { path, packages, notebook, comparison } = $derived(view.file);
</script>

{#if notebook?.kind === 'cells'}
  <NotebookCells {path} {notebook} {annotations} />
{:else if view.other === 'folded' && view.classified}
  <FoldedNotice file={view.classified} onshow={() => view.choose(true)} />
  <Cards {annotations} />
{:else}
  <Cards {annotations} />
  {#if packages?.kind === 'packages'}
    <PackageTable changes={packages.changes} resourced={packages.resourced} />
  {:else if comparison}
    {const [base, tip] = $derived([comparison.base, comparison.tip].map(({ lines }) => lines.join('\n')))}
    <div class="page">
      <!-- A new or deleted file would be marked from top to bottom, which says nothing. -->
      <RenderedMarkdown {path} base={base || tip || ''} tip={tip || base || ''} />
    </div>
  {/if}
{/if}

<style>
  .page {
    max-width: 820px;
    padding: 12px 24px 24px 32px;
  }
</style>
