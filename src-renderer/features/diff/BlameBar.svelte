<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { client, Resource } from '../../client/index.ts';
  import { CommandButton } from '../../commands/index.ts';
  import { copyText, IconButton, ProblemView, Spinner } from '../../ui/index.ts';
  import { CommitLine, getWorkspace } from '../workspace/index.ts';
  import type { DiffEditor } from './editor/diff-editor.ts';

  /** Loads a file's blame into the editor's gutter, and names the commit of the cursor's line. */
  let { changeId, path, editor }: { changeId: string; path: string; editor: DiffEditor | undefined } =
    $props();

  const workspace = getWorkspace();
  const loaded = new Resource((signal) => client.reading.blame({ changeId, path }, { signal }));
  const blame = $derived(loaded.loading ? undefined : loaded.value);
  const row = $derived(
    workspace.cursor && editor?.comparison.rowAt(workspace.cursor.side, workspace.cursor.line),
  );
  const commit = $derived(blame?.commits[blame.lines[(row?.base ?? 0) - 1] ?? -1]);

  $effect(() => {
    const [target, shown] = [editor, blame];
    if (shown) untrack(() => target?.setBlame(shown));
  });
</script>

<section aria-label="Blame">
  <div class="content hstack">
    {#if loaded.problem}
      <ProblemView problem={loaded.problem} onretry={loaded.reload} />
    {:else if !blame}
      {#if loaded.slow}<Spinner size={12} /><span class="muted small">Reading the history…</span>{/if}
    {:else if commit}
      <CommitLine {commit} />
      <IconButton icon={Copy} size="small" label="Copy the commit id" onclick={() => copyText(commit.id)} />
    {:else}
      <span class="muted small truncate">
        {row ? 'This line is new.' : 'Put the cursor on a line to see its commit.'}
      </span>
    {/if}
  </div>
  {#if blame?.shallow}
    <span class="shallow small" title="Its oldest commit takes the blame for everything before it.">
      Shallow clone
    </span>
  {/if}
  <CommandButton command="diff.toggleBlame" icon={X} size="small" />
</section>

<style>
  section {
    display: flex;
    flex: none;
    align-items: start;
    gap: 4px;
    padding: 3px 8px 3px 12px;
    border-top: 1px solid var(--border);
    background: var(--panel);
  }
  .content {
    flex: 1;
    min-width: 0;
    min-height: var(--row-height);
  }
  .shallow {
    color: var(--warning);
    line-height: var(--row-height);
  }
</style>
