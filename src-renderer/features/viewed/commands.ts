import type { MarkTarget } from '#contract/viewed.ts';
import { count } from '#contract/wording.ts';
import { commands, undoHistory, useCommands } from '../../commands/index.ts';
import { announce, toast } from '../../ui/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { getHunkGutter } from './hunk-gutter.svelte.ts';
import { getViewedMarks } from './marks.svelte.ts';
import { nextStop, type Stop } from './stops.ts';

/** A piece of the change that is being read on its own. */
interface Scope {
  /** Undefined for a file of which it has every hunk. */
  hunksOf(path: string): number[] | undefined;
  onAllViewed(): void;
}

/** `listed` gives the files to go through, in their order. */
export function useViewedCommands(listed: () => readonly string[], scope?: Scope): void {
  const workspace = getWorkspace();
  const marks = getViewedMarks();
  const gutter = getHunkGutter();
  const openFile = (): ReturnType<typeof marks.of> => marks.of(workspace.location?.path);
  const targetOf = (path: string): MarkTarget => ({ path, hunks: scope?.hunksOf(path) });

  function sayWhatIsLeft(): void {
    if (scope && marks.unviewed.length > 0) return scope.onAllViewed();
    const { length } = marks.unviewed;
    if (length > 0) return toast(`The filter hides ${count(length, 'unviewed file')}.`);
    if (!workspace.part) return toast('Everything is viewed.');
    const [label, command] = commands.isEnabled('part.nextCommit')
      ? (['Next commit', 'part.nextCommit'] as const)
      : (['Show the whole change', 'part.whole'] as const);
    toast('Everything here is viewed.', { action: { label, run: () => commands.run(command) } });
  }

  /** While a file is on its way, the cursor is still in the last one. */
  function here(): Stop | null {
    const { cursor, location } = workspace;
    return cursor?.path === location?.path ? cursor : location;
  }

  function step(direction: 1 | -1, from = here()): void {
    const files = listed().flatMap((path) => marks.ofTarget(targetOf(path)) ?? []);
    const stop = nextStop(files, from, direction);
    if (stop) workspace.open({ ...stop, preview: true });
    else sayWhatIsLeft();
  }

  /** By default it flips the mark. A file with no hunks stands for one. Returns where that is. */
  function markHunk(viewed?: boolean): Stop | null {
    const file = openFile();
    if (!file) return null;
    const { path, hunks } = file;
    const index = gutter.hunkBeingRead(path, workspace.cursor);
    if (index === undefined && hunks.length > 0) {
      toast('No hunk is on screen, so nothing was marked.', {
        action: { label: 'Mark the whole file', run: () => marks.set([targetOf(path)], true) },
      });
      return null;
    }
    const mark = viewed ?? !(hunks[index ?? 0] ?? file).viewed;
    marks.set([index === undefined ? { path } : { path, hunks: [index] }], mark);
    const what = index === undefined ? 'File' : `Hunk ${index + 1} of ${hunks.length}`;
    announce(`${what} ${mark ? 'viewed' : 'unviewed'}. ${marks.tally}.`);
    return { path, ...hunks[index ?? 0]?.start };
  }

  function markAndGoOn(): void {
    const marked = markHunk(true);
    if (marked) step(1, marked);
  }

  function toggleFile(): void {
    const file = openFile();
    if (!file) return;
    const target = targetOf(file.path);
    marks.toggle([target]);
    announce(`File ${marks.ofTarget(target)?.viewed ? 'viewed' : 'unviewed'}. ${marks.tally}.`);
  }

  function markAll(viewed: boolean): void {
    const paths = marks.files.map(({ path }) => path);
    undoHistory.announce(marks.toggleFiles(paths, viewed));
  }

  const hasFiles = (): boolean => marks.files.length > 0;
  const isInChange = (): boolean => openFile() !== undefined;
  useCommands({
    'viewed.toggleFile': { run: toggleFile, enabled: isInChange },
    'viewed.toggleHunk': { run: () => markHunk(), enabled: isInChange },
    'viewed.markAndNext': { run: markAndGoOn, enabled: isInChange },
    'viewed.next': { run: () => step(1), enabled: hasFiles },
    'viewed.previous': { run: () => step(-1), enabled: hasFiles },
    'viewed.markAll': { run: () => markAll(true), enabled: hasFiles },
    'viewed.clear': { run: () => markAll(false), enabled: hasFiles },
  });
}
