<script lang="ts">
  import { scopeWords } from '#contract/review-wording.ts';
  import type { ReviewResult, Verdict } from '#contract/review.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { Badge, Prose, Spinner, type Tone } from '../../ui/index.ts';

  const VERDICTS: Record<Verdict, { word: string; tone: Tone }> = {
    pass: { word: 'Pass', tone: 'success' },
    conditional: { word: 'Conditional', tone: 'warning' },
    incomplete: { word: 'Incomplete', tone: 'warning' },
    fail: { word: 'Fail', tone: 'danger' },
  };

  interface Props {
    result: ReviewResult;
    remark?: string;
    /** The type checkers are still running, so there is no verdict yet. */
    isPending?: boolean;
  }

  let { result, remark, isPending = false }: Props = $props();
  const scope = $derived(capitalised(scopeWords(result)));
  const { word, tone } = $derived(VERDICTS[result.verdict]);
</script>

<section aria-label="Verdict">
  <p class="spread">
    <strong>{scope}</strong>{#if isPending}<span class="small muted hstack-tight">
        <Spinner size={12} />Checking types…
      </span>{:else}<Badge {tone}>{word}</Badge>{/if}
  </p>
  <p class="muted small numeric">
    {result.coverage.reviewed.toLocaleString('en-US')} of {count(result.coverage.hunks, 'hunk')} checked.
    {#if result.scope === 'static'}No model took part.{/if}
    {remark}
  </p>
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
