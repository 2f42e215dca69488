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
  // A renamed file is listed once, under its new name, at the better rank of its two names.
  const names = $derived([
    ...(paths.value ?? []).map((path) => ({ text: path, path })),
    ...(workspace.change?.files ?? []).flatMap(({ path, oldPath }) =>
      oldPath ? [{ text: oldPath, path }] : [],
    ),
  ]);
  const items = $derived([...new Set(fuzzyFilter(names, name, ({ text }) => text).map(({ path }) => path))]);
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
    {const file = $derived(workspace.changedFile(path))}
    <span class="truncate">{parts.name}</span>
    <span class="truncate muted small grow">{parts.folder}</span>
    {#if file?.oldPath}<span class="truncate muted small">was {printableName(file.oldPath)}</span>{/if}
    {#if file}<StatusBadge status={file.status} />{/if}
  {/snippet}
  {#snippet empty()}
    <Loaded resource={paths}><EmptyState title="No file matches" /></Loaded>
  {/snippet}
</QuickPick>
