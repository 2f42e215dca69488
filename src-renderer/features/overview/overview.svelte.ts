import { createContext, tick, untrack } from 'svelte';
import { inChapterOrder, type Analysis, type Chapter, type ReadingPlan } from '#contract/overview.ts';
import { client, Persisted, Resource } from '../../client/index.ts';
import { useCommands } from '../../commands/index.ts';
import { Pages } from '../diff/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { chapterPage, GRAPH, SUMMARY, wholeChangePage, type OverviewPage } from './pages.ts';
import { Narrator } from './walkthrough/narrator.svelte.ts';

const LONGEST_START_WAIT_MS = 3000;

/** The pages that explain the open change. Make it while a component is being set up. */
export class Overview {
  readonly #workspace = getWorkspace();
  readonly pages = new Pages<OverviewPage>(this.#workspace, SUMMARY);
  /** Whether the file list is in reading order, and not in folders. */
  readonly listsInOrder = new Persisted('files.readingOrder', false);
  /** Kept here, so that coming back from a file finds the page as it was left. A null zoom fits the graph. */
  readonly graph = $state({
    pages: 1,
    brokenOnly: false,
    withTests: false,
    current: '',
    zoom: null as number | null,
  });
  readonly scrolled: Partial<Record<'summary' | 'graph', { left: number; top: number }>> = {};
  element = $state<HTMLElement | null>(null);
  startWaits = $state(false);

  /** The file being read in a scroll, so that a reload, or a newer version of the change, goes on there. */
  readonly #reading = new Persisted<{ path: string; chapter: number | null } | null>(
    `walkthrough:${this.#workspace.filesKey}`,
    null,
  );
  #hadFile = false;
  #isResuming = $state(this.#reading.value !== null);
  #wasShown = $state(this.#isResuming);
  /** Tracing every changed symbol is work, so it waits until something shows the result. */
  readonly #changeId = $derived(
    this.#wasShown || this.listsInOrder.value ? this.#workspace.change?.id : undefined,
  );
  readonly sketch = new Resource<ReadingPlan>((signal) =>
    this.#changeId ? client.overview.sketch({ changeId: this.#changeId }, { signal }) : null,
  );
  readonly analysis = new Resource<Analysis>((signal) =>
    this.#changeId ? client.overview.analyse({ changeId: this.#changeId }, { signal }) : null,
  );
  readonly narrator = new Narrator(() => this.#changeId);

  /** By names alone at first, then by the symbol graph, or as a model has grouped it. */
  readonly plan = $derived.by((): ReadingPlan | undefined => {
    const plan = this.analysis.value ?? this.sketch.value;
    const chapters = this.narrator.shown?.chapters;
    return plan && chapters ? { ...plan, chapters, order: inChapterOrder(plan.order, chapters) } : plan;
  });

  constructor() {
    $effect(() => {
      if (!this.element) return;
      this.#wasShown = true;
      // Going back to a page takes away the editor that had the focus.
      if (this.#hadFile && document.activeElement === document.body) void this.#focusPage();
    });
    $effect(() => {
      this.#hadFile ||= this.#workspace.location !== null;
    });
    this.#keepReadingPlace();

    const enabled = (): boolean => Boolean(this.#workspace.change?.files.length);
    useCommands({
      'overview.show': { run: () => this.show(SUMMARY), enabled },
      'overview.showImpact': { run: () => this.show(GRAPH), enabled },
      'overview.start': { run: () => this.#start((chapters) => this.read(chapters, 0)), enabled },
      'overview.readAll': { run: () => this.#start((chapters) => this.read(chapters, null)), enabled },
      'file.toggleReadingOrder': { run: () => (this.listsInOrder.value = !this.listsInOrder.value), enabled },
    });
  }

  show(page: typeof SUMMARY | typeof GRAPH): Promise<void> {
    this.pages.show(page);
    return this.#focusPage();
  }

  async #focusPage(): Promise<void> {
    await tick();
    const graphStop = this.element?.querySelector<HTMLElement>('[data-node][tabindex="0"]');
    (graphStop ?? this.element)?.focus({ preventScroll: true });
  }

  /** Opens a chapter, or with no index all of them, at `path` or else at the top. */
  read(chapters: readonly Chapter[], index: number | null, path?: string): void {
    const page =
      index === null
        ? wholeChangePage(this.#workspace.change?.files ?? [], chapters)
        : chapterPage(chapters, index);
    const first = path ?? page?.files[0]?.path;
    if (page && first !== undefined) this.pages.show(page, { path: first, preview: true, focus: true });
  }

  /** Waits a little for the final chapters. A file that the reader opens meanwhile stays. */
  #start(read: (chapters: readonly Chapter[]) => void): void {
    const { location } = this.#workspace;
    this.listsInOrder.value = this.startWaits = true;
    const start = (): void => {
      if (!this.startWaits) return;
      this.startWaits = false;
      if (this.plan && this.#workspace.location === location) read(this.plan.chapters);
    };
    // The analysis may only now be asked for.
    void tick().then(() => this.analysis.whenCurrent(start));
    setTimeout(start, LONGEST_START_WAIT_MS);
  }

  #keepReadingPlace(): void {
    /** Where the window opened by itself. */
    let openedAt: { path: string | undefined } | undefined;
    $effect(() => {
      if (!this.#isResuming || this.sketch.loading) return;
      const path = this.#workspace.location?.path;
      openedAt ??= { path };
      if (openedAt.path === path && (this.analysis.loading || this.narrator.stored.loading)) return;
      this.#isResuming = false;
      if (openedAt.path === path) untrack(() => this.#resume());
    });
    $effect(() => {
      const [page, path] = [this.pages.current, this.#workspace.location?.path];
      if (this.#isResuming) return;
      const place = page?.view === 'scroll' && path !== undefined ? { path, chapter: page.index } : null;
      untrack(() => (place ?? this.#reading.value) && (this.#reading.value = place));
    });
  }

  #resume(): void {
    const [left, chapters = []] = [this.#reading.value, this.plan?.chapters];
    const holding = [...chapters.keys()].filter((at) =>
      chapters[at]?.files.some(({ path }) => path === left?.path),
    );
    const index = holding.find((at) => at === left?.chapter) ?? holding[0];
    if (left && index !== undefined) this.read(chapters, left.chapter === null ? null : index, left.path);
  }
}

export const [getOverview, setOverview] = createContext<Overview>();
