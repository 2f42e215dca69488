<script lang="ts">
  import { Badge, Button } from '../../ui/index.ts';
  import { getViewedMarks } from './marks.svelte.ts';
  import ViewedIcon from './ViewedIcon.svelte';

  /** With `only`, it is about those hunks alone. */
  let { path, only }: { path: string; only?: number[] | undefined } = $props();

  const marks = getViewedMarks();
  const state = $derived(marks.stateOfTargets([{ path, hunks: only }]));
  const hunks = $derived(marks.of(path)?.hunks.filter((_, at) => only?.includes(at) ?? true) ?? []);
</script>

{#if state}
  <span class="viewed hstack-tight">
    {#if state === 'changed'}
      <Badge tone="warning" title="The author has changed this file since you viewed it.">Changed</Badge>
    {/if}
    <Button
      size="small"
      aria-pressed={state === 'viewed'}
      title="Mark {only ? 'this part of the' : 'this'} file as {state === 'viewed' ? 'unviewed' : 'viewed'}"
      onclick={() => marks.toggle([{ path, hunks: only }])}
    >
      <ViewedIcon {state} />Viewed
      {#if hunks.length > 1}
        <span class="muted numeric">{hunks.filter(({ viewed }) => viewed).length}/{hunks.length}</span>
      {/if}
    </Button>
  </span>
{/if}

<style>
  .viewed {
    margin-left: 6px;
  }
</style>
