<script lang="ts">
  import { AssayError } from '#contract/errors.ts';
  import type { Settings } from '#contract/settings.ts';
  import { client, Resource, settings } from '../../../client/index.ts';
  import { Checkbox, Loaded, toastProblem } from '../../../ui/index.ts';
  import { edit, linesOf, wholeNumberFrom } from '../edits.ts';
  import TestButton from '../TestButton.svelte';
  import TextSetting from '../TextSetting.svelte';
  import AgentList from './AgentList.svelte';
  import AgentRow from './AgentRow.svelte';
  import CommandRow from './CommandRow.svelte';

  /** The name of the one agent that this page can define. More go in settings.json. */
  const OTHER = 'other';

  /** `inUse` is the name of the model that chat and reviews use. */
  let { inUse }: { inUse: string | undefined } = $props();

  const agents = new Resource((signal) => {
    void settings.current;
    return client.models.agents(undefined, { signal });
  });
  const chosen = $derived(agents.value?.find(({ model }) => model === inUse));
  const isOtherMissing = $derived(agents.value?.some(({ id, path }) => id === OTHER && path === null));

  const change = (id: string, fields: NonNullable<Settings['agents']>[string]): Promise<void> =>
    edit(({ agents: all }) => ({ agents: { ...all, [id]: { ...all?.[id], ...fields } } }));

  async function test(signal: AbortSignal): Promise<string> {
    const outcome = await client.models.test({ model: inUse ?? '' }, { signal });
    if (outcome.kind === 'ok') return `${chosen?.label} answered`;
    const { code, message, hint } = outcome.problem;
    throw new AssayError(code, message, { hint });
  }
</script>

<h3>Coding agents</h3>
<p class="muted">
  Chat and AI reviews can run on an agent that you already have, with no API key. It runs under your own
  sign-in, and its vendor’s terms and limits apply.
</p>
<Loaded resource={agents} skeletonRows={5}>
  {#snippet children(all)}
    {const found = $derived(all.filter(({ path }) => path !== null))}
    {const missing = $derived(all.filter(({ path, commands }) => path === null && commands))}
    {#if found.length > 0}
      <AgentList>
        {#each found as agent (agent.id)}
          <AgentRow {agent} isInUse={agent === chosen}>
            {#if agent !== chosen}
              <Checkbox
                aria-label="{agent.label} votes in the consensus"
                checked={settings.current.agents?.[agent.id]?.votes ?? false}
                onchange={({ currentTarget: { checked } }) =>
                  change(agent.id, { votes: checked || undefined }).catch(toastProblem)}
              >
                <span class="small muted">Votes in the consensus</span>
              </Checkbox>
            {/if}
          </AgentRow>
        {/each}
      </AgentList>
    {/if}
    {#if chosen}<TestButton label="Test {chosen.label}" {test} />{/if}
    {#if missing.length > 0}
      <h4 class="muted small">Agents that you could install</h4>
      {#each missing as { id, label, commands } (id)}<CommandRow
          {label}
          command={commands?.install ?? ''}
        />{/each}
    {/if}
  {/snippet}
</Loaded>
<TextSetting
  label="Other agent"
  rows={2}
  value={settings.current.agents?.[OTHER]?.command?.join('\n')}
  help={isOtherMissing
    ? 'The program on the first line was not found. Give its full path, and each argument on a line of its own.'
    : 'Any Agent Client Protocol agent. One line for each word of its command.'}
  onsave={(text) => change(OTHER, { command: text === '' ? undefined : linesOf(text) })}
/>
<TextSetting
  label="Sessions"
  value={settings.current.agentSessions}
  help="The most that one AI review may start, in place of a spending cap."
  onsave={(text) => edit(() => ({ agentSessions: wholeNumberFrom(text, 1, 1000) ?? null }))}
/>
<TextSetting
  label="Minutes"
  value={settings.current.agentMinutes}
  help="How long one session may take."
  onsave={(text) => edit(() => ({ agentMinutes: wholeNumberFrom(text, 1, 1440) ?? null }))}
/>

<style>
  h4 {
    font-weight: 400;
  }
</style>
