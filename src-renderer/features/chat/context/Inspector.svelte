<script lang="ts">
  import { estimateLabel } from '#contract/amounts.ts';
  import { count } from '#contract/wording.ts';
  import { client, Resource } from '../../../client/index.ts';
  import {
    Badge,
    Button,
    copyText,
    Dialog,
    Disclosure,
    Loaded,
    Notice,
    Prose,
    Segmented,
  } from '../../../ui/index.ts';
  import { getChat } from '../state/chat.svelte.ts';

  const chat = getChat();
  const inspection = new Resource((signal) => client.chat.inspect(chat.request, { signal }));
  const body = $derived(inspection.value?.body);
  let view = $state<'sections' | 'body'>('sections');
</script>

<Dialog
  title="The next request"
  width={880}
  height={680}
  frame="flush"
  onclose={() => (chat.overlay = undefined)}
>
  <Loaded resource={inspection}>
    {#snippet children({ plan, sections })}
      <div class="bar hstack">
        <Segmented
          label="Show"
          size="small"
          bind:value={view}
          options={[
            { value: 'sections', label: 'Sections' },
            { value: 'body', label: 'Exact body' },
          ]}
        />
        <p class="small muted numeric">
          {plan.model ?? 'No model'} · about {count(plan.tokens, 'token')} · {estimateLabel(
            plan.estimatedCostUsd,
          )}
        </p>
      </div>
      <div class="content">
        {#if plan.blocked}<div class="blocked">
            <Notice tone="warning"><Prose text={plan.blocked.message} /></Notice>
          </div>{/if}
        {#if view === 'body'}
          <pre>{body}</pre>
        {:else}
          {#each sections as section, index (index)}
            <Disclosure text={section.text}>
              {#snippet summary()}
                <span class="truncate grow">{section.name}</span>
                {#if section.breakpoint}<Badge tone="accent">Cached up to here</Badge>{/if}
                <span class="column muted">{section.role}</span>
                <span class="column muted">{section.tier}</span>
                <span class="column tokens numeric">{count(section.tokens, 'token')}</span>
              {/snippet}
            </Disclosure>
          {/each}
        {/if}
      </div>
    {/snippet}
  </Loaded>
  {#snippet footer()}
    <p class="small muted grow">
      Secrets are masked here as they are in what is sent. Nothing has been sent.
    </p>
    <Button disabled={!body} onclick={() => copyText(body ?? '', 'Request copied')}>Copy request</Button>
  {/snippet}
</Dialog>

<style>
  .bar {
    flex-wrap: wrap;
    justify-content: space-between;
    padding: 8px 16px;
  }
  .content {
    --disclosed-height: 400px;
    --disclosed-wrap: pre-wrap;
    flex: 1;
    padding: 0 16px 16px;
    overflow: auto;
  }
  .blocked {
    margin-bottom: 8px;
  }
  pre {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .column {
    flex: none;
    width: 60px;
    text-align: right;
  }
  .tokens {
    width: 104px;
  }
</style>
