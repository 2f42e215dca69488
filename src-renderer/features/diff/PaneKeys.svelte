<script lang="ts">
  import { useCommands } from '../../commands/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import FindBar from './FindBar.svelte';
  import type { OpenFile } from './open-file.ts';
  import type { Reader } from './reader.svelte.ts';
  import { useInvisibles } from './diff-aids.svelte.ts';

  /** Gives the editor's commands to one pane, for as long as it is mounted. */
  let { file, reader }: { file: OpenFile; reader: Reader } = $props();

  // svelte-ignore state_referenced_locally (a pane has one reader)
  useInvisibles(getWorkspace(), reader, () => file);
  useCommands({
    'diff.nextChange': () => reader.stepToChange(1),
    'diff.previousChange': () => reader.stepToChange(-1),
    'diff.toggleFolds': () => reader.editor?.toggleFolds(),
  });
</script>

<FindBar editor={reader.editor} />
