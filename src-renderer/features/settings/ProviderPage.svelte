<script lang="ts">
  import { AssayError } from '#contract/errors.ts';
  import type { ProviderInfo } from '#contract/models.ts';
  import { client, settings } from '../../client/index.ts';
  import { Badge, Button, toastProblem } from '../../ui/index.ts';
  import { addressFrom, edit, editsSettled, invalid, withProvider } from './edits.ts';
  import KeyField from './KeyField.svelte';
  import ModelFields from './ModelFields.svelte';
  import TestButton from './TestButton.svelte';
  import TextSetting from './TextSetting.svelte';

  let { provider, isInUse }: { provider: ProviderInfo; isInUse: boolean } = $props();

  const own = $derived(settings.current.providers[provider.id]);

  async function modelName(): Promise<string> {
    await editsSettled();
    const model = (await client.models.providers()).find(({ id }) => id === provider.id)?.model;
    if (!model) throw invalid('Choose a model first.', 'Type its id, or browse the provider’s list.');
    return model.name;
  }

  async function test(signal: AbortSignal): Promise<string> {
    const outcome = await client.models.test({ model: await modelName() }, { signal });
    if (outcome.kind === 'ok') return `${outcome.model} answered`;
    const { code, message, hint } = outcome.problem;
    throw new AssayError(code, message, { hint });
  }

  async function use(): Promise<void> {
    const model = await modelName();
    await edit(() => ({ model }));
  }

  async function saveKeyCommand(text: string): Promise<void> {
    if (/^[\w-]{32,}$/.test(text))
      throw invalid('This looks like the key itself. Paste it under API key instead.');
    await edit((current) => withProvider(current, provider.id, { keyCommand: text || undefined }));
  }
</script>

<h3 class="hstack">
  {provider.label}
  {#if isInUse}<Badge tone="accent">In use</Badge>{/if}
</h3>

{#snippet key()}
  <KeyField
    label="API key"
    source={provider.keySource}
    variable={provider.keyVariable}
    placeholder={provider.needsKey ? 'Paste a key' : 'Only if the server asks for one'}
    onstore={(key) =>
      key === null
        ? client.models.clearKey({ provider: provider.id })
        : client.models.setKey({ provider: provider.id, key })}
  />
  <TextSetting
    label="Key command"
    value={own?.keyCommand}
    placeholder="Or a command that prints the key"
    onsave={saveKeyCommand}
  />
{/snippet}

{#if provider.needsKey}{@render key()}{/if}
<TextSetting
  label="Address"
  value={provider.baseUrlVariable ? (provider.baseUrl ?? '') : own?.baseUrl}
  placeholder={provider.baseUrl ?? 'An OpenAI-compatible server, usually ending in /v1'}
  disabled={provider.baseUrlVariable !== null}
  help={provider.baseUrlVariable ? `Set by ${provider.baseUrlVariable}.` : undefined}
  onsave={(text) => edit((current) => withProvider(current, provider.id, { baseUrl: addressFrom(text) }))}
/>
{#if provider.id === 'anthropic'}
  <TextSetting
    label="Workspace"
    value={own?.workspaceId}
    placeholder="Its id, only for a key that spans workspaces"
    onsave={(text) =>
      edit((current) => withProvider(current, provider.id, { workspaceId: text || undefined }))}
  />
{/if}
<ModelFields {provider} />
{#if !provider.needsKey}{@render key()}{/if}

<TestButton label="Test connection" {test}>
  {#if !isInUse}
    <Button variant="primary" onclick={() => use().catch(toastProblem)}>Use this model</Button>
  {/if}
</TestButton>
