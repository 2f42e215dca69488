<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Finding } from '#contract/finding.ts';
  import { placeOf } from '#contract/review-wording.ts';
  import { PathLabel, Prose } from '../../ui/index.ts';
  import { SEVERITY_LOOKS } from './severity.ts';

  interface Props {
    note: Finding;
    text: string;
    /** A few words at the end of the line that gives the place. */
    aside?: string;
    /** A further line. */
    remark?: string;
    icon: Snippet;
  }

  /** A finding or a comment in a list. */
  let { note, text, aside, remark, icon }: Props = $props();
  const { word, color } = $derived(SEVERITY_LOOKS[note.severity]);
</script>

<div class="note">
  {@render icon()}
  <span class="text"><Prose {text} /></span>
  <span class="where small muted">
    <span style:color>{word}</span>
    <PathLabel path={placeOf(note)} />
    {#if aside}<span class="aside truncate at-end">{aside}</span>{/if}
  </span>
  {#if remark}<span class="text small muted">{remark}</span>{/if}
</div>

<style>
  .note {
    display: grid;
    flex: 1;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px 8px;
    padding: 6px 0;
  }
  .note > :global(svg) {
    margin-top: 2px;
  }
  .text,
  .where {
    grid-column: 2;
  }
  .text {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .where {
    display: flex;
    gap: 6px;
    white-space: nowrap;
  }
  .aside {
    flex: 0 100 auto;
    min-width: 10ch;
    max-width: 45%;
    text-align: right;
  }
</style>
