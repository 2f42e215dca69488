<script lang="ts">
  import type { Finding } from '#contract/finding.ts';
  import { placeOf } from '#contract/review-wording.ts';
  import { PathLabel, Prose } from '../../ui/index.ts';
  import { SEVERITY_LOOKS } from '../findings/index.ts';

  let { note, text }: { note: Finding; text: string } = $props();
  const { word, color } = $derived(SEVERITY_LOOKS[note.severity]);
</script>

<div class="item one-column grow">
  <span class="truncate"><Prose {text} /></span>
  <span class="small muted hstack-tight">
    <span style:color>{word}</span><PathLabel path={placeOf(note)} />
  </span>
</div>

<style>
  .item {
    padding: 3px 0 5px;
  }
</style>
