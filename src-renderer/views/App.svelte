<script lang="ts">
  import { Tooltip } from 'bits-ui';
  import { client, launchParam, loadViewState, Resource, settings } from '../client/index.ts';
  import { Opener, setOpener } from '../features/welcome/index.ts';
  import { rememberRepo, repoLeftOpen, Session, setSession } from '../features/workspace/index.ts';
  import { Feedback, Loaded, Spinner, toast } from '../ui/index.ts';
  import Window from './Window.svelte';

  const session = setSession(new Session());
  const opener = setOpener(new Opener(session));

  const startup = new Resource(async () => {
    const [info] = await Promise.all([client.app.info(), loadViewState(), settings.load()]);
    for (const notice of info.notices) toast(notice, { sticky: true });
    const repo = launchParam('repo') ?? repoLeftOpen();
    if (repo === null) return info;
    await opener.open(repo, launchParam('branch'));
    // A repository that no longer exists is reported only once.
    if (!session.workspace && repo === repoLeftOpen()) rememberRepo(null);
    return info;
  });
</script>

<Tooltip.Provider delayDuration={500} disableHoverableContent ignoreNonKeyboardFocus>
  <Loaded resource={startup} skeletonRows={0}>
    {#snippet children({ version })}<Window {version} />{/snippet}
  </Loaded>
  {#if startup.slow && opener.busy}
    <p class="opening muted hstack" role="status"><Spinner /> Opening the repository…</p>
  {/if}
  <Feedback />
</Tooltip.Provider>

<style>
  .opening {
    position: fixed;
    inset: 0;
    justify-content: center;
  }
</style>
