<script lang="ts">
  import { CommandHost } from '../commands/index.ts';
  import { CompareHost, Comparing } from '../features/compare/index.ts';
  import { SettingsHost } from '../features/settings/index.ts';
  import { PickerHost } from '../features/picker/index.ts';
  import { RecoveryHost } from '../features/recovery/index.ts';
  import { useReviewRequests } from '../features/rounds/index.ts';
  import { OpenRepoHost, Welcome } from '../features/welcome/index.ts';
  import { followCheckout, getSession, rememberRepo } from '../features/workspace/index.ts';
  import { useAppearance } from './appearance.svelte.ts';
  import CompareScreen from './CompareScreen.svelte';
  import ConnectionBanner from './ConnectionBanner.svelte';
  import WorkspaceView from './WorkspaceView.svelte';

  let { version }: { version: string } = $props();

  const session = getSession();
  const comparing = new Comparing(session);
  useAppearance();
  useReviewRequests(session);
  followCheckout(session, () => Boolean(comparing.names));

  $effect(() => {
    const { workspace } = session;
    return () => workspace?.left.abort();
  });
</script>

<!-- Of several windows, the one that was used last is the one to come back to. -->
<svelte:window
  onfocus={() => session.workspace && rememberRepo(session.workspace.repo.root)}
  onbeforeunload={(event) => session.workspace?.isRunningReview && event.preventDefault()}
/>

<svelte:head>
  <title>{session.workspace ? `${session.workspace.repo.name} – Assay` : 'Assay'}</title>
</svelte:head>

<div class="window vstack">
  <ConnectionBanner />
  {#each session.workspace ? [session.workspace] : [] as workspace (workspace)}
    {#if comparing.names}<CompareScreen repo={workspace.repo} names={comparing.names} />{:else}<WorkspaceView
        {workspace}
      />{/if}
  {:else}
    <Welcome {version} />
  {/each}
</div>

<!-- What works with or without a repository. -->
<CommandHost />
<SettingsHost />
<OpenRepoHost />
<PickerHost />
<CompareHost {comparing} />
<RecoveryHost />

<style>
  .window {
    height: 100%;
  }
</style>
