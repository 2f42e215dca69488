<script lang="ts">
  import { estimateLabel, shortTokens } from '#contract/amounts.ts';
  import { count } from '#contract/wording.ts';
  import { Button, Disclosure, Notice, ProblemView, Prose, toastProblem } from '../../../ui/index.ts';
  import { client } from '../../../client/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { getChat } from '../state/chat.svelte.ts';
  import BudgetDetail from './BudgetDetail.svelte';
  import Preparing from './Preparing.svelte';

  const NEARLY_FULL = 0.9;

  const chat = getChat();
  const { ticked, change, pair } = getWorkspace();
  const plan = $derived(chat.plan.value);

  async function tickWhatFits(): Promise<void> {
    const paths = await client.chat.defaultTicks(chat.scope);
    ticked.clear();
    ticked.set(paths, true);
  }
</script>

<section aria-label="Budget" aria-busy={chat.plan.loading}>
  {#if chat.plan.problem}
    <ProblemView problem={chat.plan.problem} onretry={chat.plan.reload} />
  {:else if plan}
    {const share = $derived(plan.tokens / plan.limit)}
    {const sent = $derived(plan.files.filter(({ state }) => state === 'full' || state === 'partial').length)}
    {const amount = $derived(`${shortTokens(plan.tokens)} of ${shortTokens(plan.limit)} tokens`)}
    <Disclosure>
      {#snippet summary()}
        <span
          role="meter"
          aria-label="Context used"
          aria-valuenow={Math.min(100, Math.round(share * 100))}
          aria-valuetext={amount}
          style:color="var(--{share > 1 ? 'danger' : share > NEARLY_FULL ? 'warning' : 'accent'})"
        >
          <span style:width="{Math.min(1, share) * 100}%"></span>
        </span>
        <span class="truncate muted numeric">
          {amount} · {pair ? 'both branches' : `${sent} of ${count(plan.files.length, 'file')}`}
        </span>
        {#if plan.model}<span class="cost muted numeric at-end" title="The input's price with nothing cached">
            {estimateLabel(plan.estimatedCostUsd)}
          </span>{/if}
      {/snippet}
      <BudgetDetail {plan} />
    </Disclosure>
    {#each plan.notices as notice, index (index)}
      <Notice><p class="small"><Prose text={notice} /></p></Notice>
    {/each}
    {#if chat.overflow}
      <ProblemView problem={chat.overflow}>
        {#if change}<Button size="small" onclick={() => tickWhatFits().catch(toastProblem)}>
            Tick what fits
          </Button>{/if}
      </ProblemView>
    {/if}
  {:else if chat.plan.slow}
    <Preparing />
  {/if}
</section>

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: 100%;
    gap: 4px;
    min-height: var(--row-height);
  }
  [role='meter'] {
    display: flex;
    flex: none;
    width: 40px;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border);
  }
  [role='meter'] > span {
    min-width: 2px;
    background: currentColor;
    forced-color-adjust: none;
  }
  .cost {
    white-space: nowrap;
  }
</style>
