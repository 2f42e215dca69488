<script lang="ts">
  import { printableName } from '#contract/printable.ts';
  import { splitPath } from '../../ui/index.ts';

  /** The row above a file's entries in a list. */
  let { path }: { path: string } = $props();
  const { folder, name } = $derived(splitPath(printableName(path)));
</script>

<strong class="truncate">{name}</strong>
<span class="truncate muted small grow" title={folder}>{folder.slice(0, -1)}</span>
