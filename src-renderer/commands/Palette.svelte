<script lang="ts">
  import type { CommandId } from '#contract/commands.ts';
  import { fuzzyFilter, Kbd, QuickPick } from '../ui/index.ts';
  import { COMMAND_IDS, commands } from './registry.svelte.ts';

  let { onclose }: { onclose: () => void } = $props();
  let query = $state('');

  // Taken once, as the palette opens: some commands depend on where the focus was.
  const available = COMMAND_IDS.filter((id) => id !== 'palette.open' && commands.isEnabled(id));
  const items = $derived(fuzzyFilter(available, query, (id) => commands.titleOf(id)));
</script>

<QuickPick
  title="Command palette"
  placeholder="Run a command"
  bind:query
  {items}
  {onclose}
  onpick={(id) => commands.run(id)}
>
  {#snippet row(id: CommandId)}
    {const keys = $derived(commands.keysOf(id)[0])}
    <span class="truncate grow">{commands.titleOf(id)}</span>
    {#if keys}<Kbd {keys} />{/if}
  {/snippet}
</QuickPick>
