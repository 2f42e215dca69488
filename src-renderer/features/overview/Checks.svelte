<script lang="ts">
  import ScanSearch from '@lucide/svelte/icons/scan-search';
  import { groupByCause } from '#contract/finding-groups.ts';
  import { isRequired } from '#contract/finding.ts';
  import { printableName } from '#contract/printable.ts';
  import { countCheckedFiles, hasGaps } from '#contract/review-outcome.ts';
  import { placeOf, scopeWords, tallyFindings } from '#contract/review-wording.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, LinkList, ProblemView, Prose, Spinner, splitPath } from '../../ui/index.ts';
  import { getFindings, SeverityIcon, VerdictBadge } from '../findings/index.ts';
  import { getWorkspace } from '../workspace/index.ts';

  const FINDINGS_SHOWN = 3;

  /** What the checks, or an AI review, have found so far. Every count is that of the Findings panel. */
  let { hasBreaks }: { hasBreaks: boolean } = $props();

  const [findings, { layout }] = [getFindings(), getWorkspace()];
  const { result, all, dismissed, review } = $derived(findings);
  const isPending = $derived(findings.isCheckingTypes || findings.isArriving);
  const isWhole = $derived(!isPending && findings.types === 'done');
  const groups = $derived(groupByCause(all.filter(isRequired)));
  const skipped = $derived(
    [...new Set(result?.coverage.skipped.map(({ path }) => path))].map((path) =>
      printableName(splitPath(path).name),
    ),
  );

  /** It claims no more than was looked at. */
  const outcome = $derived.by(() => {
    const end = `${isPending ? ' so far' : ''}${dismissed.length > 0 ? ` (${dismissed.length} dismissed)` : ''}.`;
    if (all.length + dismissed.length > 0) return `found ${tallyFindings(all) || 'nothing else'}${end}`;
    if (result?.scope !== 'static' || !isWhole || skipped.length === 0) return `found nothing${end}`;
    const checked = countCheckedFiles(result);
    return checked === 0
      ? 'could not fully check any file of this change.'
      : `fully checked ${checked.toLocaleString('en-US')} of ${count(result.files.length, 'file')}, and found nothing${end}`;
  });
</script>

{#if review.problem && !result}
  <ProblemView problem={review.problem} onretry={review.reload} />
{:else}
  <section class="one-column" aria-label="Checks">
    <div class="line">
      {#if !result || isPending}<Spinner />{:else}<ScanSearch size={16} color="var(--text-muted)" />{/if}
      <p class="grow numeric">
        {#if result}
          {const isStatic = $derived(result.scope === 'static' && !findings.isArriving)}
          <strong>
            {isStatic
              ? 'Static checks'
              : capitalised(findings.isArriving ? 'the checks' : scopeWords(result))}
          </strong>
          {outcome}
          {#if isWhole}<VerdictBadge {result} />{/if}
        {:else}
          <span class="muted">Running the static checks…</span>
        {/if}
      </p>
      {#if hasBreaks}
        <Button size="small" onclick={() => commands.run('overview.showImpact')}>Show in the graph</Button>
      {/if}
      {#if result && (all.length > 0 || hasGaps(result) || findings.types === 'failed') && !layout.isShowing('findings')}
        <Button size="small" onclick={() => commands.run('findings.show')}>Show findings</Button>
      {/if}
    </div>
    {#if groups.length > 0}
      <LinkList
        label="Worst findings"
        items={groups}
        first={FINDINGS_SHOWN}
        onpick={([first]) => findings.open(first, true)}
      >
        {#snippet row([first, ...others])}
          <span class="hstack">
            <SeverityIcon severity={first.severity} size={16} />
            <span class="title truncate"><Prose text={first.title} /></span>
            <span class="place muted small numeric">
              {placeOf({ ...first, path: printableName(splitPath(first.path).name) })}
              {others.length > 0 ? `and ${others.length} more` : ''}
            </span>
          </span>
        {/snippet}
      </LinkList>
    {/if}
    {#if result}
      <p class="scope muted small numeric">
        {#if result.scope === 'static'}
          They {isWhole && skipped.length === 0 ? 'looked at every file' : 'look'} for faults such as broken references
          and secrets, and do not judge the logic.
          {#if findings.types === 'checking'}
            Types are still being checked.
          {:else if findings.types === 'failed'}
            Types could not be checked.
          {:else if skipped.length > 0}
            Not checked in full: {skipped.slice(0, 2).join(', ')}{skipped.length > 2
              ? ` and ${count(skipped.length - 2, 'more file')}`
              : ''}.
          {/if}
        {:else}
          It read {result.coverage.reviewed.toLocaleString('en-US')} of {count(
            result.coverage.hunks,
            'hunk',
          )}.
        {/if}
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    padding: 6px 12px;
    border-radius: var(--radius-lg);
    background: var(--panel);
  }
  .line {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-height: var(--row-height);
  }
  .scope {
    padding: 0 0 2px 24px;
  }
  .line p {
    flex-basis: 260px;
  }
  .place {
    flex: none;
  }
</style>
