<script lang="ts">
  import type { ChapterFile } from '#contract/overview.ts';
  import { undoHistory } from '../../../commands/index.ts';
  import { Button } from '../../../ui/index.ts';
  import { getViewedMarks, ViewedIcon } from '../../viewed/index.ts';

  /** `name` says what the files are, as in "chapter 2". */
  let {
    files,
    name,
    action = 'Mark viewed',
  }: { files: readonly ChapterFile[]; name: string; action?: string } = $props();

  const marks = getViewedMarks();
  const state = $derived(marks.stateOfTargets(files) ?? 'unviewed');
  const text = $derived(state === 'viewed' ? 'Viewed' : action);

  function toggle({ detail }: MouseEvent): void {
    // In a chapter's header, this is where "Start reading" was, so it would get the second click of a double click.
    if (detail <= 1) undoHistory.announce(marks.toggle(files.map(({ path, hunks }) => ({ path, hunks }))));
  }
</script>

<Button
  size="small"
  aria-label="{text}: {name}"
  title="Mark all of {name} as {state === 'viewed' ? 'unviewed' : 'viewed'}"
  onclick={toggle}
>
  <ViewedIcon {state} />{text}
</Button>
