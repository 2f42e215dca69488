<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Problem } from '#contract/errors.ts';
  import Button from './Button.svelte';
  import { copyText, isSaidInBanner } from './feedback.svelte.ts';
  import Notice from './Notice.svelte';
  import PathLabel from './PathLabel.svelte';
  import Prose from './Prose.svelte';

  const PATHS_SHOWN = 100;

  /** `children` are further buttons, which come before Retry. */
  let { problem, onretry, children }: { problem: Problem; onretry?: () => void; children?: Snippet } =
    $props();

  const paths = $derived(problem.paths ?? []);
  const details = $derived([`${problem.code}: ${problem.message}`, problem.hint, ...paths].join('\n'));
</script>

{#if isSaidInBanner(problem)}
  <p class="muted small">Not available for now.</p>
{:else}
  <Notice tone="danger">
    <p class="message"><Prose text={problem.message} /></p>
    <p class="muted"><Prose text={problem.hint} /></p>
    {#if paths.length > 0}
      <ul class="mono" aria-label="Files">
        {#each paths.slice(0, PATHS_SHOWN) as path, index (index)}<li><PathLabel {path} /></li>{/each}
        {#if paths.length > PATHS_SHOWN}<li class="muted">and {paths.length - PATHS_SHOWN} more</li>{/if}
      </ul>
    {/if}
    {#snippet actions()}
      {@render children?.()}
      {#if onretry}<Button size="small" onclick={() => onretry()}>Retry</Button>{/if}
      <Button size="small" variant="ghost" onclick={() => copyText(details, 'Details copied')}>
        Copy details
      </Button>
    {/snippet}
  </Notice>
{/if}

<style>
  .message {
    white-space: pre-line;
  }
  ul {
    max-height: 120px;
    margin-top: 4px;
    overflow: auto;
    line-height: var(--code-line-height);
    list-style: none;
  }
  li {
    display: flex;
  }
</style>
