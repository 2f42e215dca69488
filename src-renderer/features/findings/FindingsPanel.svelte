<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import FunnelX from '@lucide/svelte/icons/funnel-x';
  import type { Finding } from '#contract/finding.ts';
  import { hasGaps } from '#contract/review-outcome.ts';
  import { ASIDE_HEADING, sourceWords, triageWords } from '#contract/review-wording.ts';
  import { count } from '#contract/wording.ts';
  import { Button, Disclosure, EmptyState, Loaded, ProblemView, Spinner } from '../../ui/index.ts';
  import { getWorkspace, SkippedFiles } from '../workspace/index.ts';
  import FindingTree from './FindingTree.svelte';
  import FindingFilters from './FindingFilters.svelte';
  import { getFindings } from './findings.svelte.ts';
  import ReviewSummary from './ReviewSummary.svelte';
  import SeverityIcon from './SeverityIcon.svelte';

  const workspace = getWorkspace();
  const findings = getFindings();

  function asideOf(finding: Finding): string {
    if (finding.accepted ?? finding.original)
      return [finding.accepted && 'agreed', triageWords({ ...finding, accepted: undefined })]
        .filter(Boolean)
        .join(', ');
    if (finding.aside === 'pre-existing') return 'there before';
    if (finding.source !== 'static') return sourceWords(finding);
    if (!workspace.changedFile(finding.path)) return 'outside the diff';
    return finding.side === 'base' ? 'old side' : '';
  }
</script>

{#snippet icon(finding: Finding)}<SeverityIcon severity={finding.severity} />{/snippet}

{#if !workspace.change}
  <EmptyState
    icon={CircleDashed}
    title="Nothing checked yet"
    detail="Open a change, and Assay checks it at once, with no model and no network."
  />
{:else}
  {#if findings.review.slow && !findings.review.value}
    <p class="checking hstack"><Spinner />Checking {count(workspace.change.files.length, 'file')}…</p>
  {/if}
  <Loaded resource={findings.review}>
    {#snippet children(checked)}
      {const result = $derived(findings.result ?? checked)}
      {#if findings.isArriving}
        <p class="checking hstack">
          <Spinner />The AI review is running. Findings show here as they are confirmed.
        </p>
      {:else}
        <ReviewSummary {result} types={findings.types} />
        {#if findings.typeCheck.problem}
          <ProblemView problem={findings.typeCheck.problem} onretry={findings.typeCheck.reload} />
        {/if}
      {/if}
      {#if findings.all.length > 0}<FindingFilters />{/if}

      {#if findings.groups.length + findings.asideGroups.length > 0}
        {#if findings.groups.length > 0}<FindingTree
            label="Findings"
            groups={findings.groups}
            {asideOf}
            {icon}
          />{/if}
        {#if findings.asideGroups.length > 0}
          <div class="fold">
            <Disclosure bind:open={findings.showsAside}>
              {#snippet summary()}{ASIDE_HEADING}<span class="muted numeric">
                  {findings.asideGroups.length}
                </span>{/snippet}
            </Disclosure>
          </div>
          {#if findings.showsAside}<FindingTree
              label={ASIDE_HEADING}
              groups={findings.asideGroups}
              {asideOf}
              {icon}
            />{/if}
        {/if}
      {:else if findings.all.length > 0}
        <EmptyState
          icon={FunnelX}
          title="All hidden by filters"
          detail="There {findings.all.length === 1 ? 'is' : 'are'} {count(findings.all.length, 'finding')}."
        >
          <Button onclick={() => findings.clearFilters()}>Clear filters</Button>
        </EmptyState>
      {:else if findings.isArriving}
        <EmptyState icon={CircleDashed} title="Nothing confirmed so far" />
      {:else if findings.isCheckingTypes}
        <EmptyState icon={CircleDashed} title="Nothing found so far" />
      {:else if findings.types === 'failed'}
        <EmptyState icon={CircleDashed} title="Not everything was checked" />
      {:else if hasGaps(result)}
        <EmptyState
          icon={CircleDashed}
          title="Not everything was checked"
          detail="Nothing was found in the rest. {result.incomplete.join(' ') ||
            'The files that failed are listed below.'}"
        />
      {:else if result.dismissed.length > 0}
        <EmptyState
          icon={CircleCheck}
          title="No open findings"
          detail="{count(result.dismissed.length, 'finding')} dismissed. Reports list each with its reason."
        />
      {:else if result.coverage.reviewed === 0 && result.coverage.skipped.length > 0}
        <EmptyState
          icon={CircleDashed}
          title="No findings, but no file was fully checked"
          detail="The reasons are listed below."
        />
      {:else}
        <EmptyState
          icon={result.scope === 'full' ? CircleCheck : CircleDashed}
          title="No findings"
          detail={result.scope === 'static' ? undefined : 'The AI review tab shows what was checked.'}
        />
      {/if}

      <SkippedFiles skipped={result.coverage.skipped} outcome="not fully checked" />
    {/snippet}
  </Loaded>
{/if}

<style>
  .fold {
    padding: 4px 12px;
    border-top: 1px solid var(--border);
  }
  .checking {
    padding: 10px 12px 0;
  }
</style>
