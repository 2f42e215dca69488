<script lang="ts">
  import { printableName } from '#contract/printable.ts';
  import FolderLabel from './FolderLabel.svelte';
  import { splitPath } from './paths.ts';

  /** Gives up the start of the folder first: the name and the nearest folders tell files apart. */
  let { path, title = path }: { path: string; title?: string } = $props();
  const { folder, name } = $derived(splitPath(printableName(path)));
</script>

<span class="path" {title}>
  <FolderLabel {folder} /><span class="name truncate">
    {name}
  </span>
</span>

<style>
  .path {
    display: inline-flex;
    min-width: 0;
    max-width: 100%;
  }
  .name {
    flex: none;
    max-width: 100%;
  }
</style>
