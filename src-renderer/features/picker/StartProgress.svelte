<script lang="ts">
  import Circle from '@lucide/svelte/icons/circle';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import type { StartStep } from '#contract/change.ts';
  import { Spinner } from '../../ui/index.ts';

  let { steps, cancelling }: { steps: readonly StartStep[]; cancelling: boolean } = $props();
</script>

<section aria-label="Progress">
  <h3>{cancelling ? 'Cancelling, and putting everything back…' : 'Starting the review…'}</h3>
  <ol>
    {#each steps as { label, state } (label)}
      <li
        class={['hstack', { muted: state === 'waiting' }]}
        aria-current={state === 'running' ? 'step' : undefined}
      >
        {#if state === 'running'}
          <Spinner size={16} />
        {:else if state === 'done'}
          <CircleCheck size={16} color="var(--success)" aria-label="Done" />
        {:else}
          <Circle size={16} />
        {/if}
        <span class="truncate">{label}</span>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    width: min(320px, 100% - 32px);
    min-height: 160px;
    margin: auto;
  }
  h3 {
    margin-bottom: 8px;
    font-size: var(--font-lg);
  }
  li {
    height: var(--control-height);
  }
</style>
