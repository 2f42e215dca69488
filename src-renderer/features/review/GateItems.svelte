<script lang="ts">
  import { NOT_RUN, type GateResult, type ScannerResult } from '#contract/gates.ts';
  import { printableName } from '#contract/printable.ts';
  import { gateStatusWords } from '#contract/review-wording.ts';
  import { Button, Disclosure } from '../../ui/index.ts';
  import Item from './Item.svelte';
  import { getRuns } from './runs.svelte.ts';

  let { gates, scanners }: { gates: readonly GateResult[]; scanners: readonly ScannerResult[] } = $props();
  const runs = getRuns();
  const isAnyLeft = $derived([...gates, ...scanners].some(({ summary }) => summary === NOT_RUN));
</script>

{#each [...gates, ...scanners] as ran, index (index)}
  <Item
    status={ran.status}
    words={'failure' in ran ? gateStatusWords(ran) : undefined}
    title={ran.name}
    detail={ran.summary === NOT_RUN ? null : ran.summary}
  >
    {#if ran.output.trim()}
      <Disclosure text={ran.output}>
        {#snippet summary()}Output of <code class="truncate">
            {printableName(ran.command ?? ran.name)}
          </code>{/snippet}
      </Disclosure>
    {/if}
  </Item>
{/each}
{#if isAnyLeft && runs.canStart}
  <li><Button size="small" onclick={() => runs.shown && runs.resume(runs.shown)}>Run tests…</Button></li>
{/if}
