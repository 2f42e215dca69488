<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import { AssayError } from '#contract/errors.ts';
  import { client, desktop, Resource } from '../../client/index.ts';
  import { useCommands } from '../../commands/index.ts';
  import { Dialog, ProblemView } from '../../ui/index.ts';
  import { getSession } from '../workspace/index.ts';
  import { getOpener } from './opener.svelte.ts';
  import PathField from './PathField.svelte';

  const session = getSession();
  const opener = getOpener();
  /** Entering a child comes before leaving its parent, so this is zero only outside the window. */
  let dragDepth = $state(0);

  const recent = new Resource((signal) =>
    opener.askingForPath ? client.repo.recent(undefined, { signal }) : null,
  );
  const others = $derived(
    (recent.value ?? [])
      .filter(({ root, exists }) => exists && root !== session.workspace?.repo.root)
      .map(({ root }) => root),
  );

  useCommands({
    'repo.open': () => opener.browse(),
    'repo.demo': () => opener.openDemo(),
    'repo.close': { run: () => session.closeRepo(), enabled: () => session.workspace !== null },
  });

  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

  function ondrop(event: DragEvent): void {
    dragDepth = 0;
    const dropped = event.dataTransfer?.files[0];
    if (!dropped || event.defaultPrevented) return;
    event.preventDefault();
    const path = desktop?.pathOfDropped(dropped);
    if (path) return void opener.open(path);
    const why = desktop ? 'it is not on this disk' : 'a browser does not reveal its path';
    const hint = desktop ? 'Drop a folder from the file manager.' : 'Type or paste the path instead.';
    opener.fail(new AssayError('DROP_UNREADABLE', `Assay cannot open ${dropped.name}: ${why}.`, { hint }));
  }

  function closeDialog(): void {
    opener.askingForPath = false;
    opener.problem = undefined;
  }
</script>

<svelte:window
  ondragenter={(event) => carriesFiles(event) && (dragDepth += 1)}
  ondragleave={(event) => carriesFiles(event) && (dragDepth = Math.max(0, dragDepth - 1))}
  ondragover={(event) => carriesFiles(event) && event.preventDefault()}
  {ondrop}
/>

{#if desktop && dragDepth > 0}
  <div class="drop"><FolderOpen size={24} /><strong>Drop to open the repository</strong></div>
{/if}

{#if opener.askingForPath}
  <Dialog title="Open repository" width={560} atTop onclose={closeDialog}>
    <PathField suggestions="inline" recent={others} />
    {#if opener.problem}<ProblemView problem={opener.problem} />{/if}
  </Dialog>
{/if}

<style>
  .drop {
    position: fixed;
    inset: 8px;
    z-index: var(--layer-popup);
    display: grid;
    place-content: center;
    justify-items: center;
    gap: 8px;
    border: 2px dashed var(--accent);
    border-radius: var(--radius-lg);
    background: color-mix(in srgb, var(--surface) 94%, transparent);
    color: var(--accent);
    pointer-events: none;
  }
</style>
