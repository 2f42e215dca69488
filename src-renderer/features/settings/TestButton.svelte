<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { onDestroy, type Snippet } from 'svelte';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import { settings } from '../../client/index.ts';
  import { announce, Button, ProblemView } from '../../ui/index.ts';
  import { editsSettled } from './edits.ts';

  interface Props {
    label: string;
    /** Gives the words for a success. What it throws is shown below. */
    test: (signal: AbortSignal) => Promise<string>;
    /** Other buttons, which go first. */
    children?: Snippet;
  }

  let { label, test, children }: Props = $props();

  let testing = $state.raw<AbortController>();
  let tested = $state.raw<{ outcome: string | Problem; of: object }>();
  /** A result says nothing about settings that have changed since. */
  const outcome = $derived(tested?.of === settings.current ? tested.outcome : undefined);

  async function run(): Promise<void> {
    const { signal } = (testing = new AbortController());
    tested = undefined;
    const outcome = await editsSettled()
      .then(() => test(signal))
      .catch(problemOf);
    if (signal.aborted) return;
    testing = undefined;
    tested = { outcome, of: settings.current };
    if (typeof outcome === 'string') announce('The test passed');
  }

  onDestroy(() => testing?.abort());
</script>

<div class="actions hstack">
  {@render children?.()}
  <Button busy={testing !== undefined} onclick={run}>{label}</Button>
  {#if typeof outcome === 'string'}
    <span class="ok hstack"><Check size={14} /><span class="truncate">{outcome}</span></span>
  {/if}
</div>
{#if typeof outcome === 'object'}
  <div {@attach (box) => box.scrollIntoView({ block: 'nearest' })}>
    <ProblemView problem={outcome} />
  </div>
{/if}

<style>
  .actions {
    padding-top: 12px;
    border-top: 1px solid var(--border);
  }
  .ok {
    gap: 4px;
    min-width: 0;
    color: var(--success);
  }
</style>
