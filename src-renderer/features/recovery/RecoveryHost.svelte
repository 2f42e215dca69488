<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { connection, saveViewState } from '../../client/index.ts';
  import { toast, toastProblem } from '../../ui/index.ts';
  import { getOpener } from '../welcome/index.ts';
  import { findLeftovers, getSession } from '../workspace/index.ts';
  import RecoveryDialog from './RecoveryDialog.svelte';

  const session = getSession();
  const opener = getOpener();

  /** This check runs in the background, so a failure is left for the next action to report. */
  function catchUp(): void {
    if (!opener.busy && !session.exiting && session.dialog?.kind !== 'picker')
      session.refresh().catch(() => undefined);
  }

  $effect(() => {
    if (connection.recoveries === 0) return;
    saveViewState();
    untrack(catchUp);
  });

  // The welcome screen lists them itself.
  async function mentionOtherLeftovers(root: string): Promise<void> {
    for (const { repo } of await findLeftovers()) {
      const action = { label: 'Open', run: () => opener.open(repo.root) };
      if (repo.root !== root) toast(`${repo.name} still has a change checked out.`, { action });
    }
  }

  onMount(() => {
    if (session.workspace) mentionOtherLeftovers(session.workspace.repo.root).catch(toastProblem);
  });
</script>

<svelte:window onfocus={catchUp} />

{#if session.dialog?.kind === 'recovery' && session.workspace && session.leftover}
  <RecoveryDialog repo={session.workspace.repo} review={session.leftover} />
{/if}
