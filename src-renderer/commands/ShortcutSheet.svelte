<script lang="ts">
  import { plainTitle } from '#contract/commands.ts';
  import { Button, Dialog, Kbd } from '../ui/index.ts';
  import { COMMAND_IDS, commands } from './registry.svelte.ts';
  import { byTopic } from './topics.ts';

  let { onclose }: { onclose: () => void } = $props();

  const bound = COMMAND_IDS.filter((id) => commands.keysOf(id).length > 0);

  function change(): void {
    onclose();
    void commands.run('settings.keys');
  }
</script>

<Dialog title="Keyboard shortcuts" width={1180} {onclose}>
  <div class="groups">
    {#each byTopic(bound) as [topic, ids] (topic)}
      <section>
        <h3>{topic}</h3>
        <dl>
          {#each ids as id (id)}
            <div class="hstack-tight">
              <dt>{plainTitle(id)}</dt>
              <dd class="muted small hstack-tight">
                {#each commands.keysOf(id) as keys, index (index)}{index > 0 ? 'or' : ''}<Kbd {keys} />{/each}
              </dd>
            </div>
          {/each}
        </dl>
      </section>
    {/each}
  </div>
  {#snippet footer()}<Button onclick={change}>Change keys…</Button>{/snippet}
</Dialog>

<style>
  .groups {
    columns: 340px;
    column-gap: 32px;
  }
  section {
    padding-bottom: 16px;
    /* So that every column starts with a heading. */
    break-inside: avoid;
  }
  h3 {
    margin-bottom: 4px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--border);
  }
  dl > div,
  dd {
    justify-content: space-between;
    min-height: var(--row-height);
  }
</style>
