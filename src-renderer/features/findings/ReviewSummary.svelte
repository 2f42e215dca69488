<script lang="ts">
  import { countCheckedFiles } from '#contract/review-outcome.ts';
  import { scopeWords, tallyFindings } from '#contract/review-wording.ts';
  import type { ReviewResult } from '#contract/review.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { Prose, Spinner } from '../../ui/index.ts';
  import type { TypesProgress } from './findings.svelte.ts';
  import VerdictBadge from './VerdictBadge.svelte';

  interface Props {
    result: ReviewResult;
    remark?: string;
    /** Until they are done, there is no verdict. */
    types?: TypesProgress;
  }

  let { result, remark, types = 'done' }: Props = $props();
  const { scope, coverage, files, findings, dismissed } = $derived(result);
  const found = $derived(
    [tallyFindings(findings), dismissed.length > 0 && `${dismissed.length} dismissed`]
      .filter(Boolean)
      .join(', '),
  );
</script>

<section aria-label="Verdict">
  <p class="spread">
    <strong>{capitalised(scopeWords(result))}</strong>
    {#if types === 'checking'}
      <span class="small muted hstack-tight"><Spinner size={12} />Checking types…</span>
    {:else if types === 'done'}
      <VerdictBadge {result} />
    {/if}
  </p>
  {#if scope === 'static'}
    <p class="small numeric">
      Found {found || 'nothing'}{types === 'checking' ? ' so far' : ''}.
      {#if types === 'done'}
        {countCheckedFiles(result).toLocaleString('en-US')} of {count(files.length, 'file')} fully checked.
      {:else if types === 'failed'}
        Types could not be checked.
      {/if}
    </p>
    <p class="muted small">
      They look for faults such as broken references and secrets, and do not judge the logic. {remark}
    </p>
  {:else}
    <p class="muted small numeric">
      {coverage.reviewed.toLocaleString('en-US')} of {count(coverage.hunks, 'hunk')} checked. {remark}
    </p>
  {/if}
  {#each result.notes as note, index (index)}<p class="muted small"><Prose text={note} /></p>{/each}
</section>

<style>
  section {
    display: grid;
    gap: 2px;
    padding: 10px 12px;
    border-bottom: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
