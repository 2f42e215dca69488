<script lang="ts">
  import { forgeUrlsOf, withForgeUrls, type ForgeAccess } from '#contract/forges.ts';
  import { client, settings } from '../../client/index.ts';
  import { addressFrom, edit, linesOf } from './edits.ts';
  import KeyField from './KeyField.svelte';
  import TextSetting from './TextSetting.svelte';

  let { forge }: { forge: ForgeAccess } = $props();

  function saveUrls(text: string): Promise<void> {
    return edit((current) =>
      withForgeUrls(
        current,
        forge.kind,
        linesOf(text).flatMap((line) => addressFrom(line) ?? []),
      ),
    );
  }
</script>

<h3>{forge.name}</h3>
<p class="muted">To post to a {forge.pull}, a token needs {forge.tokenNeeds}.</p>
{#each forge.hosts as { host, tokenSource, tokenVariable } (host)}
  <KeyField
    label={host}
    noun="token"
    source={tokenSource}
    variable={tokenVariable}
    placeholder="Token"
    help={tokenSource === 'command' ? 'Taken from gh. One that you enter here wins over it.' : undefined}
    onstore={(token) => client.pulls.setToken({ host, token })}
  />
{/each}
<TextSetting
  label="{forge.name} servers"
  rows={2}
  value={forgeUrlsOf(settings.current, forge.kind).join('\n')}
  placeholder="https://{forge.kind}.example.com"
  help="Your own, one a line. Each gets a token of its own."
  onsave={saveUrls}
/>
