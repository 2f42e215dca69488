<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { commands } from '../../commands/index.ts';
  import { Button, Spinner } from '../../ui/index.ts';
  import { getRuns } from './runs.svelte.ts';
  import StartDialog from './StartDialog.svelte';

  const runs = getRuns();
</script>

{#if runs.live}
  <Button size="small" onclick={() => commands.run('run.show')}><Spinner />AI review running…</Button>
{:else if runs.canStart}
  <Button size="small" icon={Play} onclick={() => commands.run('run.start')}>Run AI review…</Button>
{/if}

{#if runs.proposal}<StartDialog proposal={runs.proposal} />{/if}
