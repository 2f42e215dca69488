<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import { plainTitle, type CommandId } from '#contract/commands.ts';
  import { settings } from '../../../client/index.ts';
  import { byTopic, COMMAND_IDS, commands } from '../../../commands/index.ts';
  import { Button, EmptyState, keyCaps, TextInput, toast, toastProblem } from '../../../ui/index.ts';
  import { edit } from '../edits.ts';
  import KeyRow from './KeyRow.svelte';
  import { commandsByPress, isRebound, resetKeys } from './rebinding.ts';

  let query = $state('');
  let filter = $state<HTMLInputElement>();
  const owners = $derived(commandsByPress());

  function matches(id: CommandId): boolean {
    const wanted = query.trim().toLowerCase();
    const isKey = (binding: string): boolean => keyCaps(binding).join('+').toLowerCase() === wanted;
    const title = plainTitle(id).toLowerCase();
    // One letter is in nearly every title, so it means the key.
    const isInTitle = wanted.length !== 1 && wanted.split(/\s+/).every((word) => title.includes(word));
    return isInTitle || commands.keysOf(id).some(isKey);
  }

  async function resetAll(): Promise<void> {
    const { keybindings } = settings.current;
    filter?.focus();
    await resetKeys();
    toast('Every command has its default keys.', {
      action: { label: 'Undo', run: () => edit(() => ({ keybindings })) },
    });
  }
</script>

<h3>Keyboard</h3>
<div class="tools">
  <TextInput
    icon={Search}
    aria-label="Filter commands"
    placeholder="Filter by command or key"
    bind:value={query}
    bind:element={filter}
  />
  <Button disabled={!COMMAND_IDS.some(isRebound)} onclick={() => resetAll().catch(toastProblem)}>
    Reset all
  </Button>
</div>
{#each byTopic(COMMAND_IDS.filter(matches)) as [topic, ids] (topic)}
  <section>
    <h4 class="muted small">{topic}</h4>
    <ul>
      {#each ids as id (id)}<KeyRow {id} {owners} />{/each}
    </ul>
  </section>
{:else}
  <EmptyState icon={Search} title="No command matches" detail="Try a word of its name, or a key such as J." />
{/each}

<style>
  .tools {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 8px;
  }
  h4 {
    margin-bottom: 4px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--border);
  }
</style>
