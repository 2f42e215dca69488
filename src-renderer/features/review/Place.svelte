<script lang="ts">
  import type { Side } from '#contract/change.ts';
  import { printableName } from '#contract/printable.ts';
  import { placeOf } from '#contract/review-wording.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import { getRuns } from './runs.svelte.ts';

  let { at, onopen }: { at: { path: string; line: number | null; side?: Side }; onopen?: () => void } =
    $props();
  const workspace = getWorkspace();
  const runs = getRuns();

  /** The lines of a review of other code would lead to the wrong place. */
  function open(): void {
    const line = runs.live || runs.shown?.isCurrent ? (at.line ?? undefined) : undefined;
    workspace.open({ path: at.path, side: at.side, line, preview: true });
    onopen?.();
  }
</script>

<button class="link small" onclick={open}>{printableName(placeOf(at))}</button>

<style>
  button {
    margin-right: 8px;
  }
</style>
