<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import FileDiff from '@lucide/svelte/icons/file-diff';
  import Flag from '@lucide/svelte/icons/flag';
  import { finishedWords } from '#contract/comment.ts';
  import { commands } from '../../commands/index.ts';
  import { Button } from '../../ui/index.ts';
  import FinishDialog from './FinishDialog.svelte';
  import { getRounds } from './rounds.svelte.ts';
  import SendDialog from './SendDialog.svelte';

  const LOOKS = {
    approve: { icon: CircleCheck, label: 'Approved' },
    'request-changes': { icon: FileDiff, label: 'Changes requested' },
    none: { icon: Flag, label: 'Finish review…' },
  };

  const rounds = getRounds();
  const { finished } = $derived(rounds.comments);
  const { icon, label } = $derived(LOOKS[finished?.isCurrent ? finished.decision : 'none']);
</script>

{#if commands.isEnabled('review.finish')}
  <Button
    size="small"
    {icon}
    title={finished && finishedWords(finished)}
    onclick={() => (rounds.dialog = 'finish')}
  >
    {label}
  </Button>
{/if}

{#if rounds.dialog === 'finish'}<FinishDialog />{:else if rounds.dialog === 'send'}<SendDialog />{/if}
