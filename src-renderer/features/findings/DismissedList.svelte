<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import { groupDismissed } from '#contract/finding-groups.ts';
  import { EmptyState } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';
  import FindingTree from './FindingTree.svelte';
  import MutedRules from './MutedRules.svelte';

  const findings = getFindings();
  const groups = $derived(groupDismissed(findings.dismissed));
</script>

<MutedRules />
{#if groups.length > 0}
  <FindingTree label="Dismissed findings" {groups} remarkOf={({ who, reason }) => `${who}: ${reason}`}>
    {#snippet icon()}<Ban size={14} color="var(--text-muted)" />{/snippet}
  </FindingTree>
{:else}
  <EmptyState
    icon={Ban}
    title="Nothing dismissed"
    detail="A finding that you dismiss leaves the verdict, and stays dismissed in later reviews of this branch."
  />
{/if}
