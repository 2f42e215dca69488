<script lang="ts">
  import { hasGaps } from '#contract/review-outcome.ts';
  import { outcomeWords } from '#contract/review-wording.ts';
  import type { ReviewResult, Verdict } from '#contract/review.ts';
  import { capitalised } from '#contract/wording.ts';
  import { Badge, type Tone } from '../../ui/index.ts';

  const TONES: Record<Verdict, Tone> = {
    pass: 'success',
    conditional: 'warning',
    incomplete: 'warning',
    fail: 'danger',
  };

  /** Only a full review gets "Pass" and green. Static checks alone get no verdict. */
  let { result }: { result: ReviewResult } = $props();
  const { verdict, scope } = $derived(result);
</script>

{#if scope !== 'static' || result.gates.length > 0}
  <Badge tone={verdict === 'pass' && scope !== 'full' ? 'neutral' : TONES[verdict]}>
    {capitalised(outcomeWords(result))}
  </Badge>
{:else if hasGaps(result)}
  <Badge tone="warning">Incomplete</Badge>
{/if}
