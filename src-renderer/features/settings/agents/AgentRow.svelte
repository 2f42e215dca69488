<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { AgentInfo } from '#contract/models.ts';
  import { Badge, Button, ProblemView } from '../../../ui/index.ts';
  import { AgentChoice } from './choice.svelte.ts';

  /** `children` are further controls, which go before the button. */
  let {
    agent,
    isInUse = false,
    children,
  }: { agent: AgentInfo; isInUse?: boolean; children?: Snippet } = $props();
  const choice = new AgentChoice();
</script>

<li>
  <div class="line hstack">
    <strong class="truncate grow" title={agent.path}>{agent.label}</strong>
    {@render children?.()}
    {#if isInUse}
      <Badge tone="accent">In use</Badge>
    {:else}
      <Button
        size="small"
        aria-label="Use {agent.label}"
        busy={choice.isChecking}
        onclick={() => choice.choose(agent)}
      >
        Use
      </Button>
    {/if}
  </div>
  {#if agent.warning}<p class="small text-warning">{agent.warning}</p>{/if}
  {#if choice.problem}<ProblemView problem={choice.problem} />{/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: 100%;
    gap: 4px;
    padding: 8px 12px;
    text-align: left;
  }
  .line {
    gap: 12px;
    min-height: var(--row-height);
  }
</style>
