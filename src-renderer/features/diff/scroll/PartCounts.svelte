<script lang="ts">
  import type { ChapterFile } from '#contract/overview.ts';
  import { count } from '#contract/wording.ts';
  import { LineCounts } from '../../../ui/index.ts';

  /** The lines that a chapter has of a file, and what would make those numbers misleading. */
  let { file }: { file: ChapterFile } = $props();

  const remarks = $derived(
    [file.hunks && 'part of the file', file.movedLines && `${count(file.movedLines, 'line')} moved unchanged`]
      .filter(Boolean)
      .join(', '),
  );
</script>

{#if remarks}
  <span class="muted small numeric" title={file.hunks && 'Its other changes are in another chapter'}>
    ({remarks})
  </span>
{/if}
<LineCounts additions={file.additions} deletions={file.deletions} />

<style>
  span {
    flex: none;
  }
</style>
