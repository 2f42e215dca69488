<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import { SvelteSet } from 'svelte/reactivity';
  import type { ChapterFile } from '#contract/overview.ts';
  import { settings } from '../../../client/index.ts';
  import { useCommands } from '../../../commands/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import FindBar from '../FindBar.svelte';
  import { hasRoomToSplit, switchLayout } from '../split-layout.ts';
  import { HEADER_PX, Scroll, type EditorTools } from './scroll.svelte.ts';
  import ScrolledFile from './ScrolledFile.svelte';

  /** Files this far above and below the screen have their editors. All others are empty boxes. */
  const NEAR_PX = 1200;
  /** The file under a line this far below the header is the one being read. */
  const READING_LINE_PX = 60;

  interface Props {
    label: string;
    /** They must not change while this is mounted. */
    files: readonly ChapterFile[];
    tools: EditorTools;
    /** Such a file shows only its header until it is opened. */
    isClosed: (file: ChapterFile) => boolean;
    onopenalone: (path: string) => void;
    before: Snippet;
    after: Snippet;
  }

  /** Several files' diffs, one below the other. */
  let { label, files, tools, isClosed, onopenalone, before, after }: Props = $props();

  const workspace = getWorkspace();
  const scroll = new Scroll(workspace);
  const near = new SvelteSet<string>();
  let scroller = $state<HTMLElement>();
  let widthPx = $state(0);
  /** Its editor stays, however far it is scrolled away. */
  let focusedPath = $state<string>();
  let isReaderScrolling = false;

  const reader = $derived(tools.reader);
  const currentPath = $derived(workspace.location?.path);
  const split = $derived(hasRoomToSplit(reader, widthPx) && settings.current.diffLayout === 'split');
  const annotationsIn = $derived(Map.groupBy(tools.annotations ?? [], ({ path }) => path));
  const isOpen = (file: ChapterFile): boolean => scroll.isOpenByHand.get(file.path) ?? !isClosed(file);

  const sections = (): HTMLElement[] => [
    ...(scroller?.querySelectorAll<HTMLElement>(':scope > section') ?? []),
  ];
  const sectionOf = (path: string | undefined): HTMLElement | undefined =>
    sections().find(({ dataset }) => dataset['path'] === path);
  const pathAt = (target: EventTarget | null): string | undefined =>
    target instanceof Element
      ? target.closest<HTMLElement>('section[data-path]')?.dataset['path']
      : undefined;

  const watchSections: Attachment<HTMLElement> = (root) => {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries)
          near[isIntersecting ? 'add' : 'delete'](pathAt(target) ?? '');
      },
      { root, rootMargin: `${NEAR_PX}px 0px` },
    );
    for (const section of root.querySelectorAll(':scope > section')) observer.observe(section);
    return () => observer.disconnect();
  };

  /** The file with the cursor stays the current one for as long as the cursor is in view. */
  function followScrolling(): void {
    if (!isReaderScrolling || !scroller || reader.editor?.isCursorInView) return;
    const linePx = scroller.getBoundingClientRect().top + HEADER_PX + READING_LINE_PX;
    const section = sections().find(
      (one) => near.has(pathAt(one) ?? '') && one.getBoundingClientRect().bottom > linePx,
    );
    const path = pathAt(section ?? null);
    if (path !== undefined) scroll.follow(path);
  }

  function followEvent({ type, target }: Event): void {
    const path = pathAt(target);
    if (type === 'focusin') focusedPath = path;
    if (path !== undefined) scroll.follow(path);
    // Outside the files, a press is on the scroll bar.
    if (type === 'pointerdown') isReaderScrolling = path === undefined;
  }

  $effect(() => {
    reader.editor = scroll.editors.get(currentPath ?? '');
    return () => (reader.editor = undefined);
  });

  let leftPath: string | undefined;
  $effect(() => {
    const { location } = workspace;
    if (!location || !scroller || widthPx === 0) return;
    untrack(() => {
      const [{ path, line, focus }, isSameFile] = [location, location.path === leftPath];
      const isAtStart = leftPath === undefined && path === files[0]?.path;
      leftPath = path;
      if (scroll.wasFollowed(location)) return;
      isReaderScrolling = false;
      if (workspace.cursor?.path !== path) workspace.cursor = workspace.selection = null;
      if (line !== undefined) scroll.isOpenByHand.set(path, true);
      // An editor that is there brings a line into view itself.
      const staysPut = isSameFile || isAtStart || (line !== undefined && scroll.editors.has(path));
      if (!staysPut) sectionOf(path)?.scrollIntoView({ block: 'start' });
      const isFocusElsewhere = focusedPath !== undefined && focusedPath !== path;
      if (focus || (isFocusElsewhere && scroller?.contains(document.activeElement)))
        sectionOf(path)?.focus({ preventScroll: true });
    });
  });

  $effect(() => {
    const { location } = workspace;
    const editor = location && scroll.editors.get(location.path);
    if (location && editor) untrack(() => reader.arrive(location, editor));
  });

  useCommands({
    'diff.toggleLayout': () => switchLayout(split ? 'unified' : 'split', reader, workspace.layout, widthPx),
    'diff.toggleFolds': {
      run: () => reader.editor?.toggleFolds(),
      enabled: () => reader.editor !== undefined,
    },
  });
  $effect(() => () => (workspace.cursor = workspace.selection = null));
</script>

<FindBar editor={reader.editor} />

<div
  class="diff-code"
  role="group"
  aria-label={label}
  style:--blame-width="0px"
  style:--header-height="{HEADER_PX}px"
  bind:this={scroller}
  bind:clientWidth={widthPx}
  onscroll={followScrolling}
  onpointerdowncapture={followEvent}
  onfocusin={followEvent}
  onwheelcapture={() => (isReaderScrolling = true)}
  ontouchstartcapture={() => (isReaderScrolling = true)}
  onkeydowncapture={({ key }) => (isReaderScrolling ||= /^(Arrow|Page|Home|End| )/.test(key))}
  {@attach watchSections}
>
  {@render before()}
  {#each files as file (file.path)}
    {const path = $derived(file.path)}
    <section data-path={path} role="group" aria-label={path} tabindex="-1">
      {#if scroller && widthPx > 0 && (near.has(path) || path === currentPath || path === focusedPath)}
        <ScrolledFile
          {file}
          {scroll}
          {scroller}
          {tools}
          {split}
          {onopenalone}
          annotations={annotationsIn.get(path) ?? []}
          isOpen={isOpen(file)}
          isClosedByState={isClosed(file)}
        />
      {:else}
        <div style:height="{HEADER_PX + (isOpen(file) ? scroll.bodyHeightOf(file) : 0)}px"></div>
      {/if}
    </section>
  {/each}
  {@render after()}
</div>

<style>
  .diff-code {
    flex: 1;
    overflow: hidden auto;
    contain: size;
    scrollbar-gutter: stable;
  }
  section {
    border-top: 1px solid var(--border);
    outline: 0;
  }
  /* The browser keeps the place when files above change height. Within a file, its editor does. */
  section > :global(*) {
    overflow-anchor: none;
  }
  .diff-code :global(.cm-mergeView) {
    height: auto;
    overflow: visible;
    scrollbar-gutter: auto;
  }
  .diff-code :global(.cm-editor .cm-content) {
    padding-bottom: 0;
  }
</style>
