<script lang="ts">
  import type { ListedModel, ProviderInfo } from '#contract/models.ts';
  import { count } from '#contract/wording.ts';
  import { client, Resource } from '../../client/index.ts';
  import { fuzzyFilter, ProblemView, QuickPick } from '../../ui/index.ts';
  import { editsSettled } from './edits.ts';

  interface Props {
    provider: Pick<ProviderInfo, 'id' | 'label'>;
    onpick: (model: ListedModel) => void;
    onclose: () => void;
  }

  let { provider, onpick, onclose }: Props = $props();
  let query = $state('');

  const listed = new Resource(async (signal) => {
    await editsSettled();
    return client.models.list({ provider: provider.id }, { signal });
  });
  const items = $derived(fuzzyFilter(listed.value ?? [], query, (model) => model.id));
</script>

<QuickPick
  title="Find a model"
  bind:query
  {items}
  busy={listed.loading}
  stale={listed.loading}
  {onpick}
  {onclose}
>
  {#snippet row(model)}
    <span class="truncate grow">{model.id}</span>
    {#if model.contextWindow}<span class="muted small numeric">
        {count(model.contextWindow, 'token')}
      </span>{/if}
  {/snippet}
  {#snippet empty()}
    <div class="empty">
      {#if listed.problem}
        <ProblemView problem={listed.problem} onretry={listed.reload} />
      {:else if listed.loading}
        <p class="muted">Asking {provider.label}…</p>
      {:else}
        <p class="muted">{listed.value?.length ? 'No matches' : `${provider.label} lists no models.`}</p>
      {/if}
    </div>
  {/snippet}
</QuickPick>

<style>
  .empty {
    padding: 4px 12px 12px;
  }
</style>
