<script lang="ts">
  import { client, Resource, settings } from '../../../client/index.ts';
  import AgentList from './AgentList.svelte';
  import AgentRow from './AgentRow.svelte';

  const agents = new Resource((signal) => {
    void settings.current;
    return client.models.agents(undefined, { signal });
  });
  const found = $derived(agents.value?.filter(({ path }) => path !== null) ?? []);
</script>

{#if found.length > 0}
  <div class="chooser">
    <p>Or use your coding agent, with no API key:</p>
    <AgentList>
      {#each found as agent (agent.id)}<AgentRow {agent} />{/each}
    </AgentList>
    <p class="muted small">It runs under your own sign-in, and its vendor’s terms and limits apply.</p>
  </div>
{/if}

<style>
  .chooser {
    display: grid;
    grid-template-columns: 100%;
    gap: 6px;
    text-align: left;
  }
</style>
