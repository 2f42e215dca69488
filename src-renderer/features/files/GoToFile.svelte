<script lang="ts">
  import { printableName } from '#contract/printable.ts';
  import { Resource } from '../../client/index.ts';
  import { EmptyState, fuzzyFilter, Loaded, QuickPick, splitPath } from '../../ui/index.ts';
  import { getWorkspace, StatusBadge } from '../workspace/index.ts';
  import { listEveryPath } from './file-list.svelte.ts';

  let { onclose }: { onclose: () => void } = $props();

  const workspace = getWorkspace();
  const paths = new Resource((signal) => listEveryPath(workspace, signal));
  let query = $state('');

  // `cart.ts:12` goes to that line, so a place can be pasted from a stack trace.
  const [, name = '', line] = $derived(/^(.*?)(?::(\d*))?(?::\d+)?$/.exec(query.trim()) ?? []);
  const items = $derived(fuzzyFilter(paths.value ?? [], name, String));
</script>

<QuickPick
  title="Go to file"
  placeholder="Go to a file, or to file:line"
  bind:query
  {items}
  busy={paths.slow}
  stale={paths.loading}
  onpick={(path) => workspace.open({ path, line: Number(line) || undefined, focus: true })}
  {onclose}
>
  {#snippet row(path: string)}
    {const parts = $derived(splitPath(printableName(path)))}
    {const status = $derived(workspace.changedFile(path)?.status)}
    <span class="truncate">{parts.name}</span>
    <span class="truncate muted small grow">{parts.folder}</span>
    {#if status}<StatusBadge {status} />{/if}
  {/snippet}
  {#snippet empty()}
    <Loaded resource={paths}><EmptyState title="No file matches" /></Loaded>
  {/snippet}
</QuickPick>
