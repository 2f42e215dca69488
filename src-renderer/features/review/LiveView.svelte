<script lang="ts">
  import { costLabel } from '#contract/amounts.ts';
  import { LAYERS, type Layer } from '#contract/finding.ts';
  import type { PassResult } from '#contract/review-details.ts';
  import { LAYER_NAMES, tallyFindings } from '#contract/review-wording.ts';
  import { count } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, keyboardScrollable, Spinner } from '../../ui/index.ts';
  import FindingItem from './FindingItem.svelte';
  import GateItems from './GateItems.svelte';
  import Item from './Item.svelte';
  import type { LiveRun } from './live-run.svelte.ts';
  import Section from './Section.svelte';

  let { live }: { live: LiveRun } = $props();
  const { estimate, usage, gates, scanners, command } = $derived(live);
  const passes = $derived(Object.groupBy(live.passes.values(), ({ layer }) => layer));

  function statusOf(layer: Layer): string {
    const status = live.layers.get(layer) ?? 'waiting';
    return status === 'read' && passes[layer]?.some((pass) => pass.status === 'failed')
      ? 'incomplete'
      : status;
  }

  function progressOf({ status, groups, groupsDone, groupsReused }: PassResult): string | undefined {
    if (status === 'done' && groupsReused === groups) return 'reused';
    return status === 'running' && groups > 1 ? `${groupsDone} of ${groups} groups` : undefined;
  }
</script>

<header class="hstack">
  <Spinner />
  <div class="numeric grow">
    <strong>{live.step}</strong>
    {#if estimate}
      <p class="muted small">
        {count(usage?.requests ?? 0, 'request')} · {costLabel(usage ? usage.costUsd : 0)} · cap {costLabel(
          estimate.maxCostUsd,
        )}
      </p>
    {/if}
  </div>
  <Button size="small" disabled={!live.id} busy={live.cancelling} onclick={() => commands.run('run.cancel')}>
    Cancel
  </Button>
</header>

<div class="scroller" {@attach keyboardScrollable}>
  {#if command || gates.length + scanners.length > 0}
    <Section title="Gates" open>
      <GateItems {gates} {scanners} />
      {#if command}
        <Item
          status="running"
          words={command.side === 'base' ? 'running on the base' : undefined}
          title={command.name}
          detail={command.command}
        />
      {/if}
    </Section>
  {/if}
  {#if estimate}
    <Section title="Layers" open>
      {#each LAYERS as layer (layer)}
        <Item status={statusOf(layer)} title={LAYER_NAMES[layer]}>
          {const own = $derived(passes[layer] ?? [])}
          {#if own.length > 1}
            <ul>
              {#each own as pass (pass.id)}
                <Item status={pass.status} words={progressOf(pass)} title={pass.label} detail={pass.detail} />
              {/each}
            </ul>
          {:else if own[0]}
            <p class="muted small">{own[0].detail ?? progressOf(own[0])}</p>
          {/if}
        </Item>
      {/each}
    </Section>
  {/if}
  {#if live.findings.length > 0}
    <Section title="Confirmed so far" summary={tallyFindings(live.findings)} open>
      {#each live.findings as finding (finding.id)}<FindingItem {finding} />{/each}
    </Section>
  {/if}
</div>

<style>
  header {
    flex: none;
    min-height: 56px;
    margin-bottom: -1px;
    padding: 8px 12px;
    border-bottom: 1px solid var(--border);
  }
  .scroller {
    overflow: auto;
  }
</style>
