<script lang="ts">
  import type { ReadingPlan, ReadingStep } from '#contract/overview.ts';
  import { printableName } from '#contract/printable.ts';
  import { count, listSome } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import {
    Button,
    LinkList,
    Notice,
    PageSection,
    ProblemView,
    Prose,
    Spinner,
    splitPath,
  } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import FileLine from './FileLine.svelte';
  import { getOverview } from './overview.svelte.ts';
  import WhatChanged from './WhatChanged.svelte';

  let { plan }: { plan: ReadingPlan } = $props();

  const workspace = getWorkspace();
  const { analysis } = getOverview();

  const weightOf = ({ reasons }: ReadingPlan['risks'][number]): number =>
    reasons.reduce((sum, { weight }) => sum + weight, 0);
  const risks = $derived(plan.risks.toSorted((a, b) => weightOf(b) - weightOf(a)));
  const broken = $derived(analysis.value?.impact.filter(({ brokenCount }) => brokenCount > 0) ?? []);

  const namesOf = (paths: readonly string[]): string =>
    listSome(
      paths.map((path) => printableName(splitPath(path).name)),
      2,
    );

  function whyHere({ role, tests, uses, cycle }: ReadingStep): string {
    if (tests !== null) return `tests ${namesOf([tests])}`;
    if (cycle.length > 0) return `in a cycle with ${namesOf(cycle)}`;
    if (uses.length > 0) return `uses ${namesOf(uses)}`;
    return role === 'test' || role === 'docs' ? role : '';
  }

  const open = ({ path }: { path: string }): void => workspace.open({ path, preview: true, focus: true });
</script>

<div class="summary one-column">
  <WhatChanged {plan} symbolCounts={analysis.value?.symbolCounts} />

  {#if analysis.problem}
    <ProblemView problem={analysis.problem} onretry={analysis.reload} />
  {:else if analysis.slow}
    <p class="muted hstack" role="status">
      <Spinner /> Tracing the changed symbols. Until then, order and risks go by names and sizes.
    </p>
  {:else if analysis.value}
    {const { unparsed, untraced } = $derived(analysis.value)}
    {#if broken.length > 0}
      {const users = $derived(broken.reduce((sum, { brokenCount }) => sum + brokenCount, 0))}
      <Notice tone="warning">
        <p>
          This change breaks {count(broken.length, 'symbol')}, still used the old way in {count(
            users,
            'place',
          )}.
        </p>
        {#snippet actions()}
          <Button size="small" onclick={() => commands.run('overview.showImpact')}>Show in the graph</Button>
        {/snippet}
      </Notice>
    {/if}
    {#if unparsed.length > 0 || untraced > 0}
      <Notice>
        <p>
          The order, the risks and the graph are incomplete.
          {#if unparsed.length > 0}Not parsed: {namesOf(unparsed.map(({ path }) => path))}.{/if}
          {#if untraced > 0}The users of {count(untraced, 'symbol')} were not looked for.{/if}
        </p>
      </Notice>
    {/if}
  {/if}

  <PageSection title="Riskiest files">
    {#if risks.length > 0}
      <LinkList label="Riskiest files" items={risks} first={5} onpick={open}>
        {#snippet row({ path, reasons })}
          <FileLine {path} />
          {#each reasons as { text }, index (index)}
            <span class="reason muted small"><Prose {text} /></span>
          {/each}
        {/snippet}
      </LinkList>
    {:else if analysis.value}
      <p class="muted">
        No file stands out by its users, its size or its path. That says nothing of its logic.
      </p>
    {:else}
      <p class="muted">No file stands out by its size or its path.</p>
    {/if}
  </PageSection>

  {#if plan.order.length > 0}
    <PageSection title="Reading order" detail="Definitions before their users, and tests after their code">
      <LinkList label="Reading order" items={plan.order} first={20} onpick={open}>
        {#snippet row(step, index)}<FileLine
            path={step.path}
            number={index + 1}
            note={whyHere(step)}
          />{/snippet}
      </LinkList>
    </PageSection>
  {/if}

  {#if plan.folded.length > 0}
    <PageSection title="Folded away" detail={count(plan.folded.length, 'file')} folded>
      <LinkList label="Folded away" items={plan.folded} first={20} onpick={open}>
        {#snippet row({ path, reason })}<FileLine {path} note={reason} />{/snippet}
      </LinkList>
    </PageSection>
  {/if}
</div>

<style>
  .summary {
    gap: 20px;
    max-width: 920px;
    margin: 0 auto;
    padding: 16px 20px 32px;
  }
  .reason {
    padding: 0 0 2px 24px;
    overflow-wrap: anywhere;
  }
</style>
