<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { Tabs } from 'bits-ui';
  import { untrack } from 'svelte';
  import { client, Resource, settings } from '../../client/index.ts';
  import { Dialog, Loaded } from '../../ui/index.ts';
  import AgentsPage from './agents/AgentsPage.svelte';
  import ConnectPage from './agents/ConnectPage.svelte';
  import DiagnosticsPage from './DiagnosticsPage.svelte';
  import GeneralPage from './GeneralPage.svelte';
  import ForgesPage from './ForgesPage.svelte';
  import KeysPage from './keys/KeysPage.svelte';
  import NetworkPage from './NetworkPage.svelte';
  import NotificationsPage from './NotificationsPage.svelte';
  import PrivacyPage from './PrivacyPage.svelte';
  import ProviderPage from './ProviderPage.svelte';
  import ReviewPage from './ReviewPage.svelte';

  const PAGES = {
    General: GeneralPage,
    Keyboard: KeysPage,
    'AI review': ReviewPage,
    'Pull requests': ForgesPage,
    'Connect your agent': ConnectPage,
    Notifications: NotificationsPage,
    Privacy: PrivacyPage,
    Network: NetworkPage,
    Diagnostics: DiagnosticsPage,
  };

  /** With no `page`, it opens on the provider in use. */
  let { page = '', onclose }: { page?: string; onclose: () => void } = $props();

  const models = new Resource(async (signal) => {
    const { model: chosen } = settings.current;
    const [providers, active] = await Promise.all([
      client.models.providers(undefined, { signal }),
      client.models.active(undefined, { signal }),
    ]);
    return { providers, active, chosen };
  });
  const inUse = $derived(models.value?.active.kind === 'ready' ? models.value.active.model : undefined);

  /** A page's name, or a provider's id. */
  let tab = $state(untrack(() => page));
  $effect(() => {
    if (tab !== '' || models.loading) return;
    if (inUse?.isAgent || models.value?.chosen?.startsWith('agent/')) tab = 'Coding agents';
    else tab = inUse?.provider ?? models.value?.providers[0]?.id ?? 'General';
  });
  const Page = $derived(Object.entries(PAGES).find(([name]) => name === tab)?.[1]);
</script>

<Dialog title="Settings" width={800} height={660} frame="flush" {onclose}>
  <div class="settings">
    <Tabs.Root bind:value={tab} orientation="vertical">
      <Tabs.List aria-label="Settings">
        {#each Object.keys(PAGES) as name (name)}<Tabs.Trigger value={name}>{name}</Tabs.Trigger>{/each}
        <span class="group muted small" aria-hidden="true">Models</span>
        <Tabs.Trigger value="Coding agents">
          Coding agents
          {#if inUse?.isAgent}<Check size={14} aria-label="in use" />{/if}
        </Tabs.Trigger>
        {#each models.value?.providers ?? [] as { id, label } (id)}
          <Tabs.Trigger value={id}>
            <span class="truncate">{label}</span>
            {#if inUse?.provider === id}<Check size={14} aria-label="in use" />{/if}
          </Tabs.Trigger>
        {/each}
      </Tabs.List>
      <Tabs.Content value={tab} tabindex={-1}>
        {#if Page}
          <Page />
        {:else if tab === 'Coding agents'}
          <AgentsPage inUse={inUse?.name} />
        {:else}
          <Loaded resource={models}>
            {#snippet children({ providers })}
              {#each providers.filter(({ id }) => id === tab) as provider (provider.id)}
                <ProviderPage {provider} isInUse={inUse?.provider === provider.id} />
              {/each}
            {/snippet}
          </Loaded>
        {/if}
      </Tabs.Content>
    </Tabs.Root>
  </div>
  {#snippet footer()}
    <p class="status muted small" role="status">
      {#if inUse}
        Chat and AI reviews use <strong>{inUse.name}</strong>.
        {#if (models.value?.chosen ?? inUse.name) !== inUse.name}ASSAY_MODEL wins over your choice here.{/if}
      {:else if models.value?.active.kind === 'none'}
        {models.value.active.problem.message} Diffs, symbols and static checks work without a model.
      {:else}
        {models.problem?.message}
      {/if}
    </p>
  {/snippet}
</Dialog>

<style>
  .settings,
  .settings :global([data-tabs-root]) {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }
  .settings :global([role='tablist']) {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 168px;
    padding: 8px;
    overflow: auto;
    border-right: 1px solid var(--border);
    background: var(--panel);
  }
  .settings :global([role='tab']) {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    height: var(--control-height);
    padding: 0 8px;
    border-radius: var(--radius);
  }
  .settings :global([role='tab']:hover) {
    background: var(--hover);
  }
  .settings :global([role='tab'][aria-selected='true']) {
    background: var(--selected);
  }
  .group {
    padding: 16px 8px 4px;
  }
  .settings :global([role='tabpanel']) {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    min-width: 0;
    padding: 16px 20px;
    overflow: auto;
    outline: 0;
  }
  .settings :global(h3) {
    font-size: var(--font-lg);
  }
  .status {
    flex: 1;
    min-height: 1lh;
  }
</style>
