<script lang="ts">
  import CircleDashed from '@lucide/svelte/icons/circle-dashed';
  import KeyRound from '@lucide/svelte/icons/key-round';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { hasGaps } from '#contract/review-outcome.ts';
  import type { RunSummary } from '#contract/review-run.ts';
  import { readinessWords } from '#contract/review-wording.ts';
  import { shortId } from '#contract/wording.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, EmptyState, Notice, ProblemView, Skeleton } from '../../ui/index.ts';
  import { getChat } from '../chat/index.ts';
  import { ReviewSummary } from '../findings/index.ts';
  import LiveView from './LiveView.svelte';
  import ResultView from './ResultView.svelte';
  import RunBar from './RunBar.svelte';
  import { getRuns } from './runs.svelte.ts';

  const runs = getRuns();
  const { model } = getChat();
  const { shown, result } = $derived(runs);
  const problem = $derived(runs.problem ?? runs.listProblem);

  /** What keeps this run from being the last word. */
  function caveatOf({ status, isCurrent, tip }: RunSummary): string | undefined {
    if (status === 'running') return 'This AI review is running elsewhere. Its result will show here.';
    if (!isCurrent)
      return `This reviewed other code (${tip ? shortId(tip) : 'earlier uncommitted changes'}), so its findings are not in the diff.`;
    if (status !== 'finished') return `This AI review was ${status}. Resuming pays only for what is left.`;
    return result && hasGaps(result)
      ? 'Not everything could be checked. The reasons are listed below.'
      : undefined;
  }
</script>

{#if runs.live}
  <LiveView live={runs.live} />
{:else}
  {#if problem}<div class="inset"><ProblemView {problem} /></div>{/if}
  {#if shown}
    {const caveat = $derived(caveatOf(shown))}
    <RunBar {shown} />
    {#key shown.id}
      <div class="scroller">
        {#if caveat}
          <div class="inset">
            <Notice tone={shown.status === 'running' ? 'neutral' : 'warning'}>
              <p>{caveat}</p>
              {#if shown.status !== 'running' && runs.canStart}
                <p class="action">
                  {#if shown.isCurrent && shown.source === 'assay'}
                    <Button size="small" onclick={() => runs.resume(shown)}>Resume…</Button>
                  {:else}
                    <Button size="small" onclick={() => commands.run('run.start')}>Run again…</Button>
                  {/if}
                </p>
              {/if}
            </Notice>
          </div>
        {/if}
        {#if result}
          <ReviewSummary {result} remark={readinessWords(result)} />
          <div class="sections"><ResultView {result} /></div>
        {:else if runs.stored.problem}
          <div class="inset"><ProblemView problem={runs.stored.problem} onretry={runs.stored.reload} /></div>
        {:else if runs.stored.slow}
          <Skeleton />
        {/if}
      </div>
    {/key}
  {:else if !runs.canStart}
    <EmptyState
      icon={CircleDashed}
      title="Nothing to review"
      detail="Open a change to run an AI review of it."
    />
  {:else if runs.all && model.value?.kind === 'none'}
    <EmptyState
      icon={KeyRound}
      title="An AI review needs a model"
      detail="Use an API key, or the coding agent that you already have, such as Claude Code or Codex. A review that your connected agent runs shows here too."
    >
      <Button variant="primary" onclick={() => commands.run('run.start')}>Choose a model or agent…</Button>
    </EmptyState>
  {:else if runs.all}
    <EmptyState
      icon={ListChecks}
      title="No AI review yet"
      detail="A model checks requirements, architecture, quality, testing and security, and gives a verdict. You see the cost first."
    >
      <Button variant="primary" onclick={() => commands.run('run.start')}>Run AI review…</Button>
    </EmptyState>
  {/if}
{/if}

<style>
  .scroller {
    overflow: auto;
  }
  .inset {
    padding: 8px 12px 0;
  }
  .action {
    margin-top: 4px;
  }
  /* The summary draws the first section's top border already. */
  .sections {
    margin-top: -1px;
  }
</style>
