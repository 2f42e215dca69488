<script lang="ts">
  import { hasGaps } from '#contract/review-outcome.ts';
  import { count } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { isSaidInBanner, Spinner } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';
  import SeverityIcon from './SeverityIcon.svelte';

  const findings = getFindings();
  const { problem, slow } = $derived(findings.review);
  const { result } = $derived(findings);
</script>

{#if result || (problem ? !isSaidInBanner(problem) : slow)}
  <button class="hstack" onclick={() => commands.run('findings.show')}>
    {#if result}
      {#if findings.all[0]}<SeverityIcon severity={findings.all[0].severity} size={12} />{/if}
      {findings.all.length > 0
        ? count(findings.all.length, 'finding')
        : `No ${findings.dismissed.length > 0 ? 'open ' : ''}findings`}
      {#if hasGaps(result) || findings.types === 'failed'}· incomplete{/if}
      {#if findings.isArriving || findings.isCheckingTypes}so far{:else if result.scope === 'static'}· static
        checks only{/if}
    {:else if problem}
      <SeverityIcon severity="warning" size={12} />The checks could not run
    {:else}
      <Spinner size={12} />Checking…
    {/if}
  </button>
{/if}

<style>
  button {
    gap: 4px;
    height: var(--row-height);
  }
  button:hover {
    color: var(--text);
  }
</style>
