<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Columns2 from '@lucide/svelte/icons/columns-2';
  import Pilcrow from '@lucide/svelte/icons/pilcrow';
  import type { ChapterFile } from '#contract/overview.ts';
  import { count } from '#contract/wording.ts';
  import { CommandButton, commands, undoHistory, useCommands } from '../../../commands/index.ts';
  import { announce, Badge, Button, Kbd, Prose, toast } from '../../../ui/index.ts';
  import { FileScroll, type EditorTools } from '../../diff/index.ts';
  import { getViewedMarks, useViewedCommands } from '../../viewed/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import { getOverview } from '../overview.svelte.ts';
  import { ROLE_NAMES, SUMMARY, type ScrollPage } from '../pages.ts';
  import ChapterToggle from './ChapterToggle.svelte';

  let { page, tools }: { page: ScrollPage; tools: EditorTools } = $props();

  const [workspace, overview, marks] = [getWorkspace(), getOverview(), getViewedMarks()];
  // svelte-ignore state_referenced_locally (each page gets a view of its own)
  const { chapters, index, files } = page;
  const chapter = index === null ? undefined : chapters[index];
  const name = index === null ? 'the change' : `chapter ${index + 1}`;
  const heading = index === null ? 'The whole change' : `Chapter ${index + 1} of ${chapters.length}`;
  const paths = files.map(({ path }) => path);
  const hunksByPath = new Map(files.map(({ path, hunks }) => [path, hunks]));
  const neighbour = (by: 1 | -1): number | undefined =>
    index !== null && chapters[index + by] ? index + by : undefined;
  const isLast = neighbour(1) === undefined;
  const isViewed = $derived(marks.stateOfTargets(files) === 'viewed');
  const finishKeys = $derived(commands.keysOf('chapter.finish')[0]);

  const isClosed = (file: ChapterFile): boolean => marks.ofTarget(file)?.viewed === true;

  function stepChapter(by: 1 | -1, atEnd = false): void {
    const to = neighbour(by);
    if (to !== undefined) overview.read(chapters, to, atEnd ? chapters[to]?.files.at(-1)?.path : undefined);
  }

  /** Past either end, it runs on into the chapter there. */
  function stepFile(by: 1 | -1): void {
    const path = paths[paths.indexOf(workspace.location?.path ?? '') + by];
    if (path !== undefined) workspace.open({ path, preview: true });
    else if (neighbour(by) !== undefined) stepChapter(by, by < 0);
    else toast(`That was the ${by > 0 ? 'last' : 'first'} file.`);
  }

  function goOn(): void {
    if (isLast) void overview.show(SUMMARY);
    else stepChapter(1);
  }

  function finish(): void {
    if (!isViewed)
      undoHistory.announce(
        marks.set(
          files.map(({ path, hunks }) => ({ path, hunks })),
          true,
        ),
      );
    goOn();
  }

  announce(chapter ? `${heading}: ${chapter.title.replaceAll('`', '')}` : heading);
  useViewedCommands(() => paths, {
    hunksOf: (path) => hunksByPath.get(path),
    onAllViewed: () =>
      toast(`All of ${name} is viewed.`, {
        action: { label: isLast ? 'Show the overview' : 'Next chapter', run: goOn },
      }),
  });
  useCommands({
    'file.next': () => stepFile(1),
    'file.previous': () => stepFile(-1),
    'chapter.next': { run: () => stepChapter(1), enabled: () => !isLast },
    'chapter.previous': { run: () => stepChapter(-1), enabled: () => neighbour(-1) !== undefined },
    'chapter.finish': finish,
  });
</script>

<section class="pane" aria-label={heading}>
  <header class="hstack">
    <CommandButton command="overview.show" icon={ArrowLeft} size="small" />
    <h2 class="truncate grow">
      <span class="muted numeric">{heading}</span>
      {#if chapter}<Prose text={chapter.title} />{/if}
    </h2>
    <div class="tools hstack">
      <CommandButton
        command="diff.toggleWhitespace"
        icon={Pilcrow}
        size="small"
        pressed={tools.reader.ignoresWhitespace.value}
      />
      <CommandButton command="diff.toggleLayout" icon={Columns2} size="small" />
      {#if chapter}
        <CommandButton command="chapter.previous" icon={ChevronLeft} size="small" />
        <CommandButton command="chapter.next" icon={ChevronRight} size="small" />
      {/if}
    </div>
    <ChapterToggle {files} {name} action={chapter ? 'Mark chapter viewed' : 'Mark all viewed'} />
  </header>

  <FileScroll
    label="Diffs of {name}"
    {files}
    {tools}
    {isClosed}
    onopenalone={(path) => overview.pages.show(null, { ...workspace.currentPoint(), path, focus: true })}
  >
    {#snippet before()}
      {#if chapter?.summary}
        <p class="summary"><Badge>{ROLE_NAMES[chapter.role]}</Badge> <Prose text={chapter.summary} /></p>
      {/if}
    {/snippet}
    {#snippet after()}
      <footer class="one-column">
        <p class="muted">That was all of {name}: {count(files.length, 'file')}.</p>
        <div class="hstack">
          <Button variant="primary" onclick={finish}>
            {#if isViewed}{isLast ? 'Show the overview' : 'Next chapter'}{:else}Mark as viewed{isLast
                ? ''
                : ' and go on'}{/if}
          </Button>
          {#if finishKeys}<Kbd keys={finishKeys} />{/if}
        </div>
        {#if index !== null && !isLast}
          <p class="muted small">Next: <Prose text={chapters[index + 1]?.title ?? ''} /></p>
        {/if}
      </footer>
    {/snippet}
  </FileScroll>
</section>

<style>
  header {
    flex: none;
    height: var(--bar-height);
    padding: 0 18px 0 6px;
    border-bottom: 1px solid var(--border);
  }
  h2 span {
    margin-right: 4px;
    font-weight: 400;
  }
  .tools {
    flex: none;
    gap: 2px;
  }
  .summary {
    max-width: 880px;
    padding: 10px 12px;
    overflow-wrap: anywhere;
  }
  footer {
    place-items: center;
    align-content: start;
    gap: 8px;
    min-height: 40vh;
    padding: 32px 12px;
    border-top: 1px solid var(--border);
    text-align: center;
  }
</style>
