<script lang="ts">
  import { costLabel, describeUsage } from '#contract/amounts.ts';
  import { isAside } from '#contract/finding.ts';
  import { requiredFixes, stricterVote } from '#contract/review-outcome.ts';
  import {
    ASIDE_HEADING,
    coverageWords,
    LAYER_NAMES,
    lineRuns,
    tallyFindings,
    tallyStatuses,
  } from '#contract/review-wording.ts';
  import type { ReviewResult } from '#contract/review.ts';
  import ConsensusLog from './ConsensusLog.svelte';
  import FindingItem from './FindingItem.svelte';
  import GateItems from './GateItems.svelte';
  import Item from './Item.svelte';
  import NotReviewed from './NotReviewed.svelte';
  import Place from './Place.svelte';
  import Section from './Section.svelte';

  let { result }: { result: ReviewResult } = $props();
  const { layers, requirements, gates, scanners, testCoverage, rules, checklists, dropped, usage } =
    $derived(result);
  const fixes = $derived(requiredFixes(result));
  const vote = $derived(stricterVote(result));
  const fixCount = $derived(fixes.gates.length + fixes.findings.length + (vote === undefined ? 0 : 1));
  const optional = $derived(
    result.findings.filter((finding) => !fixes.findings.includes(finding) && !isAside(finding)),
  );
  const aside = $derived(result.findings.filter(isAside));
</script>

{#if fixCount > 0}
  <Section title="Required fixes" summary={fixCount} open>
    {#each fixes.gates as { name, summary }, index (index)}<Item
        status="failed"
        title="Gate: {name}"
        detail={summary}
      />{/each}
    {#each fixes.findings as finding (finding.id)}<FindingItem {finding} />{/each}
    {#if vote !== undefined}<Item status={result.verdict} title="Final vote" detail={vote} />{/if}
  </Section>
{/if}

{#if optional.length > 0}
  <Section
    title={fixes.findings.length > 0 ? 'Other findings' : 'Findings'}
    summary={tallyFindings(optional)}
  >
    {#each optional as finding (finding.id)}<FindingItem {finding} />{/each}
  </Section>
{/if}

{#if aside.length > 0}
  <Section title={ASIDE_HEADING} summary={aside.length}>
    {#each aside as finding (finding.id)}<FindingItem {finding} />{/each}
  </Section>
{/if}

{#if layers.length > 0}
  <Section title="Layers" open>
    {#each layers as { layer, status, summary } (layer)}<Item
        {...status === 'passed' && result.scope !== 'full'
          ? { status: 'done', words: 'nothing blocking' }
          : { status }}
        title={LAYER_NAMES[layer]}
        detail={summary}
      />{/each}
  </Section>
{/if}

{#if requirements.length > 0}
  <Section title="Requirements" summary={tallyStatuses(requirements)}>
    {#each requirements as { status, text, explanation, code, tests }, index (index)}
      <Item {status} title={text} detail={explanation}>
        {#each [...code, ...tests] as at, place (place)}<Place {at} />{/each}
      </Item>
    {/each}
  </Section>
{/if}

{#if gates.length + scanners.length > 0}
  <Section title="Gates" summary={tallyStatuses([...gates, ...scanners])} open={fixes.gates.length > 0}>
    <GateItems {gates} {scanners} />
  </Section>
{/if}

{#if testCoverage}
  <Section title="Test coverage" summary={coverageWords(testCoverage)}>
    {#each testCoverage.files as { path, covered, measured, uncovered } (path)}
      <Item
        status={covered < measured ? 'partly-met' : 'met'}
        words="{covered} of {measured}"
        title={path}
        detail={uncovered.length > 0 ? `Not run: lines ${lineRuns(uncovered)}` : null}
      />
    {/each}
    {#each testCoverage.unmeasured as path (path)}<Item
        status="not-assessed"
        words="not measured"
        title={path}
      />{/each}
  </Section>
{/if}

{#if rules.length > 0}
  <Section title="Rules" summary={tallyStatuses(rules)}>
    {#each rules as { id, status, name } (id)}<Item {status} title={name} />{/each}
  </Section>
{/if}

{#each checklists as { id, name, criteria } (id)}
  <Section title="{name} checklist" summary={tallyStatuses(criteria)}>
    {#each criteria as { status, text, explanation, evidence }, index (index)}
      <Item {status} title={text} detail={explanation}>
        {#each evidence as at, place (place)}<Place {at} />{/each}
      </Item>
    {/each}
  </Section>
{/each}

{#if result.consensus.length > 0}<ConsensusLog records={result.consensus} />{/if}

{#if dropped.length > 0}
  <Section title="Dropped findings" summary={dropped.length}>
    {#each dropped as finding, index (index)}
      <Item status={finding.reason} title={finding.title} detail={finding.explanation}>
        <Place at={finding} /><span class="muted small">{finding.reviewer}</span>
      </Item>
    {/each}
  </Section>
{/if}

<NotReviewed {result} />

{#if result.model !== null}
  <Section title="Usage" summary={costLabel(usage.costUsd)}>
    <li>
      {result.model}
      <p class="muted small">{describeUsage(usage)}.</p>
    </li>
  </Section>
{/if}
