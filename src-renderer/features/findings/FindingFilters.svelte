<script lang="ts">
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { countBySeverity, SEVERITIES } from '#contract/finding.ts';
  import { TextInput } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';
  import { SEVERITY_LOOKS } from './severity.ts';
  import SeverityIcon from './SeverityIcon.svelte';

  const findings = getFindings();
  const counts = $derived(countBySeverity(findings.all));
</script>

<div class="filters">
  <TextInput
    icon={ListFilter}
    aria-label="Filter findings"
    placeholder="Filter"
    bind:value={findings.query}
  />
  <div class="severities small" role="group" aria-label="Severities shown">
    {#each SEVERITIES.filter((severity) => counts[severity] > 0) as severity (severity)}
      <button
        class="hstack"
        aria-pressed={!findings.hiddenSeverities.has(severity)}
        onclick={() => findings.toggleSeverity(severity)}
      >
        <SeverityIcon {severity} />
        <span class="word">{SEVERITY_LOOKS[severity].word}</span>
        <span class="muted numeric">{counts[severity]}</span>
      </button>
    {/each}
  </div>
</div>

<style>
  .filters {
    display: grid;
    gap: 8px;
    padding: 8px 12px;
  }
  .severities {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  button {
    gap: 4px;
    height: var(--row-height);
    padding: 0 8px 0 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
  }
  button:hover {
    border-color: var(--field-border);
  }
  [aria-pressed='false'] {
    border-style: dashed;
    background: none;
    color: var(--text-muted);
    filter: grayscale(1);
  }
  [aria-pressed='false'] .word {
    text-decoration: line-through;
  }
</style>
