<script lang="ts">
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import { commands } from '../../../commands/index.ts';
  import { Button } from '../../../ui/index.ts';
  import { getPull } from '../pull.svelte.ts';
  import PostDialog from './PostDialog.svelte';

  const pull = getPull();
</script>

{#if pull.request}
  <Button size="small" icon={GitPullRequest} onclick={() => commands.run('pull.post')}>
    Post to {pull.request.forge.name}…
  </Button>
{/if}

{#if pull.isPreviewing}<PostDialog />{/if}
