<script lang="ts">
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { costLabel } from '#contract/amounts.ts';
  import type { ImpactSource } from '#contract/overview.ts';
  import { printableName } from '#contract/printable.ts';
  import { count, listSome } from '#contract/wording.ts';
  import { commands, undoHistory, useCommands } from '../../../commands/index.ts';
  import { Button, Loaded, Notice, ProblemView, Prose, Spinner, splitPath } from '../../../ui/index.ts';
  import { getPull } from '../../pulls/index.ts';
  import { getViewedMarks } from '../../viewed/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { getOverview } from '../overview.svelte.ts';
  import { distinctEndings } from '../path-endings.ts';
  import ChapterCard from './ChapterCard.svelte';
  import { warningsByPath } from './warnings.ts';

  const NO_MODEL = ['NO_MODEL', 'NO_KEY', 'NO_ADDRESS'];

  let { impact }: { impact: readonly ImpactSource[] } = $props();

  const [workspace, overview, marks, pull] = [getWorkspace(), getOverview(), getViewedMarks(), getPull()];
  const { analysis, sketch, narrator } = overview;
  const { plan } = $derived(overview);
  const narration = $derived(narrator.shown);
  const warnings = $derived(warningsByPath(workspace.change?.files ?? [], plan?.risks ?? [], impact));
  const endings = $derived(distinctEndings(workspace.change?.files ?? [], 1));
  const isAllViewed = $derived(marks.files.length > 0 && marks.unviewed.length === 0);
  const canNarrate = $derived(plan?.chapters.some(({ role }) => role !== 'mechanical') ?? false);

  const gaps = $derived.by(() => {
    const { unparsed = [], untraced = 0 } = analysis.value ?? {};
    const names = unparsed.map(({ path }) => printableName(splitPath(path).name));
    return [
      names.length > 0 && `Not parsed: ${listSome(names, 2)}.`,
      untraced > 0 && `The users of ${count(untraced, 'symbol')} were not looked for.`,
    ].filter(Boolean);
  });

  function narrate(): Promise<void> {
    const { request } = pull;
    return narrator.narrate(request && `${request.title}\n\n${request.description}`);
  }

  useCommands({
    'overview.narrate': { run: narrate, enabled: () => canNarrate && narrator.step === 'idle' },
  });
</script>

<section class="one-column" aria-label="Walkthrough">
  <header class="hstack">
    <h3>Walkthrough</h3>
    <span class="muted small grow">
      {#if narrator.step === 'writing'}
        <span class="hstack-tight" role="status"><Spinner size={12} /> The model is writing…</span>
      {:else if narration}
        Written by {narration.model}{#if narration.usage.costUsd}, for {costLabel(
            narration.usage.costUsd,
          )}{/if}
      {:else if analysis.slow}
        <span class="hstack-tight" role="status">
          <Spinner size={12} /> Sorted by file names until the code is parsed
        </span>
      {/if}
    </span>
    {#if narrator.step === 'writing'}
      <Button size="small" onclick={() => narrator.cancel()}>Cancel</Button>
    {:else if canNarrate}
      {#if narrator.stored.value}
        <Button size="small" variant="ghost" onclick={() => (narrator.isSetAside = !narrator.isSetAside)}>
          {narration ? 'Show without the model' : 'Show the model’s'}
        </Button>
      {/if}
      <Button
        size="small"
        variant="ghost"
        icon={Sparkles}
        busy={narrator.step === 'estimating'}
        onclick={narrate}
      >
        {narrator.stored.value ? 'Write again…' : 'Explain with a model…'}
      </Button>
    {/if}
    <Button
      size="small"
      variant="ghost"
      disabled={marks.files.length === 0}
      onclick={() => undoHistory.announce(marks.toggleFiles(marks.files.map(({ path }) => path)))}
    >
      Mark all as {isAllViewed ? 'unviewed' : 'viewed'}
    </Button>
  </header>

  {#if narrator.problem && NO_MODEL.includes(narrator.problem.code)}
    <Notice>
      <p>{narrator.problem.message} The chapters below need none.</p>
      {#snippet actions()}
        <Button size="small" onclick={() => commands.run('settings.open')}>Set up a model</Button>
      {/snippet}
    </Notice>
  {:else if narrator.problem}
    <ProblemView problem={narrator.problem} onretry={narrate} />
  {/if}
  {#if analysis.problem}<ProblemView problem={analysis.problem} onretry={analysis.reload} />{/if}
  {#if narration?.summary}<p><Prose text={narration.summary} /></p>{/if}

  <Loaded resource={sketch} skeletonRows={8}>
    <!-- A quick analysis would otherwise replace the sketch just as it appears. -->
    {#if plan && (!analysis.loading || analysis.slow)}
      <ol class="one-column">
        {#each plan.chapters.keys() as index (index)}
          <ChapterCard chapters={plan.chapters} {index} {warnings} {endings} />
        {/each}
      </ol>
    {/if}
  </Loaded>

  {#if narration && narration.mendedHunks + narration.unseenHunks > 0}
    <p class="muted small">
      {#if narration.mendedHunks > 0}
        The model left out or repeated {count(narration.mendedHunks, 'hunk')}. Each is now in one chapter.
      {/if}
      {#if narration.unseenHunks > 0}
        It was not shown the code of {count(narration.unseenHunks, 'hunk')}, for lack of room or by your
        privacy settings.
      {/if}
    </p>
  {/if}
  {#if gaps.length > 0}
    <Notice><p>The order, the notes on files and the graph are incomplete. {gaps.join(' ')}</p></Notice>
  {/if}
</section>

<style>
  section,
  ol {
    gap: 8px;
    list-style: none;
    overflow-wrap: anywhere;
  }
  header {
    flex-wrap: wrap;
    gap: 0 4px;
    margin-right: -8px;
  }
  h3 {
    margin-right: 4px;
    font-size: var(--font-lg);
  }
</style>
