<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import { isMinor, type DismissedFinding, type Finding } from '#contract/finding.ts';
  import { Badge, Prose } from '../../ui/index.ts';
  import FindingCard from './FindingCard.svelte';
  import { getFindings } from './findings.svelte.ts';
  import { SEVERITY_LOOKS } from './severity.ts';
  import { getTriage } from './triage.svelte.ts';

  /** A minor finding is one line until it is asked for. Any other is its card. */
  let { finding }: { finding: Finding | DismissedFinding } = $props();

  const findings = getFindings();
  const triage = getTriage();
  const isFolded = $derived(
    isMinor(finding) && !findings.unfolded.has(finding.id) && !findings.decisions.formOf(finding),
  );

  function unfold(): void {
    findings.unfold(finding);
    triage.focusCode();
  }

  function fold(): void {
    findings.unfolded.delete(finding.id);
    triage.focusCode();
  }
</script>

{#if isFolded}
  <button
    class="hstack-tight small muted"
    aria-expanded="false"
    aria-current={triage.currentId === finding.id || undefined}
    onclick={unfold}
  >
    <strong>{SEVERITY_LOOKS[finding.severity].word}</strong>
    <span class="truncate"><Prose text={finding.title} /></span>
    {#if 'reason' in finding}<Badge>Dismissed</Badge>{:else if finding.accepted}<Badge tone="accent">
        Agreed
      </Badge>{/if}
    <ChevronDown size={12} />
  </button>
{:else}
  <FindingCard {finding} onfold={isMinor(finding) ? fold : undefined} />
{/if}

<style>
  button {
    max-width: 100%;
    height: var(--row-height);
    padding: 0 8px;
    border-radius: var(--radius);
  }
  button:hover,
  button[aria-current] {
    background: var(--hover);
    color: var(--text);
  }
</style>
