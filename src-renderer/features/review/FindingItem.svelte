<script lang="ts">
  import type { Finding } from '#contract/finding.ts';
  import { sourceWords } from '#contract/review-wording.ts';
  import { Prose } from '../../ui/index.ts';
  import { getFindings, SEVERITY_LOOKS } from '../findings/index.ts';
  import Item from './Item.svelte';
  import Place from './Place.svelte';

  let { finding }: { finding: Finding } = $props();
  const findings = getFindings();
  const isInDiff = $derived(findings.all.some(({ id }) => id === finding.id));
</script>

<Item status={finding.severity} look={SEVERITY_LOOKS[finding.severity]} title={finding.title}>
  <Place at={finding} onopen={() => findings.unfold(finding)} />
  <span class="source muted small">{sourceWords(finding)}</span>
  {#if !isInDiff}<p class="muted small"><Prose text={finding.body} /></p>{/if}
</Item>

<style>
  .source {
    display: inline-block;
  }
</style>
