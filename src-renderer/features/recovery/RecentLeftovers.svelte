<script lang="ts">
  import { Resource } from '../../client/index.ts';
  import { Button, Notice } from '../../ui/index.ts';
  import { getOpener } from '../welcome/index.ts';
  import { describeLeftover, findLeftovers } from './leftovers.ts';

  const opener = getOpener();
  const leftovers = new Resource(findLeftovers);
</script>

{#each leftovers.value ?? [] as { repo, review } (repo.root)}
  <Notice tone="warning">
    <p><strong>{repo.name}</strong> has a change checked out. {describeLeftover(review)}</p>
    {#snippet actions()}
      <Button size="small" onclick={() => opener.open(repo.root)}>Resume or exit…</Button>
    {/snippet}
  </Notice>
{/each}
