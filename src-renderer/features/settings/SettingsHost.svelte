<script lang="ts">
  import { settings } from '../../client/index.ts';
  import { useCommands } from '../../commands/index.ts';
  import SettingsDialog from './SettingsDialog.svelte';

  let shown = $state<{ page?: string }>();

  async function open(page?: string): Promise<void> {
    // The file may have been edited by hand, or from another window.
    await settings.load();
    shown = { page };
  }

  useCommands({
    'settings.open': () => open(),
    'settings.editor': () => open('General'),
    'settings.agents': () => open('Coding agents'),
    'settings.connectAgent': () => open('Connect your agent'),
    'settings.keys': () => open('Keyboard'),
    'settings.github': () => open('Pull requests'),
  });
</script>

{#if shown}<SettingsDialog page={shown.page} onclose={() => (shown = undefined)} />{/if}
