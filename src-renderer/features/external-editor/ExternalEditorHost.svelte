<script lang="ts">
  import { client, settings } from '../../client/index.ts';
  import { commands, useCommands } from '../../commands/index.ts';
  import { announce, fuzzyFilter, QuickPick, splitPath, toast, toastProblem } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { KNOWN_EDITORS, type KnownEditor } from './editors.ts';

  const OTHER: KnownEditor = { name: 'Another editor…', command: '' };

  const workspace = getWorkspace();
  let choosing = $state(false);
  let query = $state('');
  const items = $derived([...fuzzyFilter(KNOWN_EDITORS, query, ({ name }) => name), OTHER]);

  async function open(): Promise<void> {
    const path = workspace.location?.path;
    if (path === undefined) return;
    if (settings.current.editorCommand === undefined) return void (choosing = true);
    const isDeleted = workspace.changedFile(path)?.status === 'deleted';
    const { side, line, column } = workspace.currentPoint() ?? {};
    const at = workspace.snapshot(isDeleted ? 'base' : side);
    const { name } = splitPath(path);
    for await (const { kind } of await client.editor.open({ at, path, line, column })) {
      if (kind === 'copy') toast(`Opened a read-only copy of ${name}: this version is not the one on disk.`);
      else announce(`Opened ${name} in your editor.`);
    }
  }

  async function choose({ command }: KnownEditor): Promise<void> {
    if (command === '') return commands.run('settings.editor');
    await settings.update({ editorCommand: command });
    await open();
  }

  useCommands({ 'file.openInEditor': { run: open, enabled: () => workspace.location !== null } });
</script>

{#if choosing}
  <QuickPick
    title="Choose your editor"
    placeholder="Which editor do you use?"
    bind:query
    {items}
    onclose={() => (choosing = false)}
    onpick={(editor) => choose(editor).catch(toastProblem)}
  >
    {#snippet row({ name, command }: KnownEditor)}
      <span>{name}</span>
      <code class="muted truncate at-end">{command}</code>
    {/snippet}
  </QuickPick>
{/if}
