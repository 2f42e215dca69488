<script lang="ts">
  import { untrack } from 'svelte';
  import { estimateLabel, shortTokens } from '#contract/amounts.ts';
  import type { ReviewOptions } from '#contract/review-run.ts';
  import { EFFORT_CHOICES, EFFORT_MEANINGS } from '#contract/review-wording.ts';
  import { count } from '#contract/wording.ts';
  import { client, currentForge, pause, Resource, settings } from '../../client/index.ts';
  import { commands } from '../../commands/index.ts';
  import { Button, Checkbox, Dialog, Loaded, Notice, Prose, Segmented, TextInput } from '../../ui/index.ts';
  import { AgentChooser } from '../settings/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import GateConsent from './GateConsent.svelte';
  import { getRuns } from './runs.svelte.ts';

  const TYPING_MS = 300;
  const VOTERS = 3;

  let { proposal }: { proposal: ReviewOptions } = $props();
  const proposed = untrack(() => proposal);
  const { change, part, repo } = getWorkspace();
  const runs = getRuns();
  const id = $props.id();

  let form = $state<HTMLFormElement>();
  let issue = $state(proposed.issue ?? '');
  let typedCap = $state<string>();
  let effort = $state(proposed.effort ?? settings.current.reviewEffort);
  let runGates = $state(false);
  let fresh = $state(false);

  const requirements = $derived(runs.pull.value?.requirements ?? proposed.requirements);
  const options = $derived({ ...proposed, requirements, issue: issue.trim() || undefined, effort, fresh });
  const estimate = new Resource(async (signal) => {
    void settings.current;
    const request = { changeId: change?.id ?? '', ...options };
    if (issue) await pause(TYPING_MS, signal);
    return client.review.estimate(request, { signal });
  });
  const reportCheck = new Resource((signal) =>
    options.issue ? client.report.check({ repo: repo.root, issue: options.issue }, { signal }) : null,
  );
  // A folder that cannot be written does not stop a review: its report can still be exported.
  const issueProblem = $derived(
    reportCheck.problem?.code === 'INVALID_ISSUE_ID' ? reportCheck.problem : undefined,
  );
  const cap = $derived(typedCap ?? String(estimate.value?.maxCostUsd ?? ''));
  const useModel = $derived(proposed.useModel && !estimate.value?.problem);
  const isReady = $derived(
    estimate.value !== undefined && !runs.pull.loading && !issueProblem && (useModel || runGates),
  );

  const close = (): void => void (runs.proposal = undefined);

  function start(event: SubmitEvent): void {
    event.preventDefault();
    if (isReady && !estimate.loading)
      void runs.start({ ...options, useModel, runGates, maxCostUsd: Number(cap) });
  }

  function setUpModel(): void {
    close();
    void commands.run('settings.open');
  }
</script>

<Dialog title="Run an AI review" width={500} onclose={close} onconfirm={() => form?.requestSubmit()}>
  <form {id} bind:this={form} onsubmit={start}>
    <Loaded resource={estimate} skeletonRows={6}>
      {#snippet children(plan)}
        {#if plan.problem}
          <Notice>
            <p><strong><Prose text={plan.problem.message} /></strong></p>
            <p class="muted">
              <Prose text={plan.problem.hint} /> The static checks have run without one, and gates can too.
            </p>
            {#snippet actions()}<Button size="small" variant="primary" onclick={setUpModel}>
                Set up a model
              </Button>{/snippet}
          </Notice>
          <AgentChooser />
        {:else if useModel}
          <dl class="numeric">
            {#if !proposed.rules}
              <dt class="beside-field">Effort</dt>
              <dd>
                <Segmented label="Effort" options={EFFORT_CHOICES} bind:value={effort} />
                <p class="muted small">{EFFORT_MEANINGS[effort]}</p>
              </dd>
            {/if}
            <dt>Reads</dt>
            <dd>
              {count(plan.files, 'file')}, {count(plan.hunks, 'hunk')}, in {count(
                plan.passes,
                'pass',
                'passes',
              )}
              {#if proposed.rules}<p class="muted small">
                  Only these rules: {proposed.rules.join(', ')}
                </p>{/if}
              {#if proposed.paths || part}<p class="muted small">
                  Only {proposed.paths ? 'the chosen files' : 'the part on screen'}, so it cannot call the
                  branch ready to merge.
                </p>{/if}
              {#if proposed.trustConfig}<p class="muted small">
                  With the branch's own configuration and rules.
                </p>{/if}
            </dd>
            <dt>Model</dt>
            <dd>
              {plan.model}
              <p class="muted small">
                {effort === 'quick'
                  ? 'A quick review has no consensus vote.'
                  : plan.panel.length < VOTERS
                    ? `No consensus vote: ${plan.panel.length} of ${VOTERS} providers are set up.`
                    : `Voting: ${plan.panel.join(', ')}`}
              </p>
            </dd>
            <dt>Estimate</dt>
            <dd>
              <strong>
                {plan.sessions === null
                  ? estimateLabel(plan.costUsd)
                  : `About ${count(plan.sessions, 'session')}`}
              </strong>
              <span class="muted small">
                {shortTokens(plan.inputTokens)} tokens in, {shortTokens(plan.outputTokens)} out
              </span>
              {#if plan.reusedPasses > 0 || fresh}
                <Checkbox checked={!fresh} onchange={() => (fresh = !fresh)}>
                  Reuse stored answers for code that has not changed
                </Checkbox>
              {/if}
            </dd>
            <!-- A coding agent has limits on turns and time instead, which the notes give. -->
            {#if plan.isCapped}
              <dt class="beside-field"><label for="{id}-cap">Cap in USD</label></dt>
              <dd>
                <TextInput
                  id="{id}-cap"
                  inputmode="decimal"
                  required
                  pattern="\d+\.?\d*|\.\d+"
                  title="An amount, such as 0.50"
                  bind:value={() => cap, (text) => (typedCap = text)}
                />
                {#if plan.sessions !== null}
                  <p class="muted small">For the paid models that take part, not for the agent.</p>
                {:else if plan.costUsd === null}
                  <p class="text-warning small">
                    This model's price is unknown, so the cap cannot hold. Give it one in the settings.
                  </p>
                {:else if plan.costUsd > Number(cap)}
                  <p class="text-warning small">
                    That is under the estimate, so the review may end incomplete.
                  </p>
                {/if}
              </dd>
            {/if}
            <dt class="beside-field"><label for="{id}-issue">Issue</label></dt>
            <dd>
              <TextInput id="{id}-issue" placeholder="Optional, such as PAY-12" bind:value={issue} />
              <p class={['small', issueProblem ? 'text-warning' : 'muted']}>
                {issueProblem?.hint ?? 'Picks the requirements, and names the report.'}
              </p>
            </dd>
          </dl>
        {/if}
        {#if runs.pull.problem && !requirements}
          <Notice tone="warning">
            <p>
              The {currentForge.words.pull}'s description and issues will not be checked. <Prose
                text={runs.pull.problem.message}
              />
            </p>
          </Notice>
        {/if}
        <GateConsent commands={plan.commands} bind:agreed={runGates} />
        {#each plan.notes as note, index (index)}<p class="muted small"><Prose text={note} /></p>{/each}
      {/snippet}
    </Loaded>
  </form>
  {#snippet footer()}
    <Button onclick={close}>Cancel</Button>
    <Button variant="primary" type="submit" form={id} disabled={!isReady} busy={estimate.loading}>
      {useModel || !estimate.value?.commands.length ? 'Run' : 'Run gates only'}
    </Button>
  {/snippet}
</Dialog>

<style>
  form {
    display: grid;
    grid-template-columns: 100%;
    gap: 12px;
    overflow-wrap: anywhere;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 10px 20px;
  }
  dt {
    color: var(--text-muted);
  }
  .beside-field {
    line-height: var(--control-height);
  }
  dd > p {
    margin-top: 2px;
  }
  dd strong {
    margin-right: 4px;
  }
</style>
