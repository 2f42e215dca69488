<script lang="ts">
  import { client, Resource } from '../../../client/index.ts';
  import { Loaded } from '../../../ui/index.ts';
  import CommandRow from './CommandRow.svelte';

  const agents = new Resource((signal) => client.models.agents(undefined, { signal }));
</script>

<h3>Connect your coding agent</h3>
<p class="muted">
  Run one of these once, in a terminal. The agent can then check its own work with Assay’s tools.
</p>
<Loaded resource={agents} skeletonRows={5}>
  {#snippet children(all)}
    {#each all.toSorted((a, b) => Number(!a.path) - Number(!b.path)) as { id, label, commands } (id)}
      {#if commands}<CommandRow {label} command={commands.connect} />{/if}
    {/each}
  {/snippet}
</Loaded>
<p class="muted small">
  With the desktop app, first choose Install the “assay” command from its menu. Any other agent can start
  <code>assay mcp</code> as a stdio MCP server.
</p>
