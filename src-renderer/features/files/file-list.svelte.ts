import { SvelteMap } from 'svelte/reactivity';
import type { ClassifiedFile } from '#contract/file-kinds.ts';
import { client, Persisted, Resource } from '../../client/index.ts';
import { undoHistory } from '../../commands/index.ts';
import { loadKinds } from '../diff/index.ts';
import { getOverview } from '../overview/index.ts';
import type { ViewedMarks } from '../viewed/index.ts';
import type { Workspace } from '../workspace/index.ts';
import { buildReadingList, buildTree, filterPaths, FOLDED, visibleRows, type TreeNode } from './tree.ts';

export type Scope = 'changed' | 'all';

/** Which files the tree lists, which folders are open, and where its cursor is. */
export class FileList {
  /** The path of the row that the keys act on. */
  cursor = $state<string>();
  readonly hidesViewed = new Persisted('files.hideViewed', false);
  readonly marks: ViewedMarks;
  readonly #workspace: Workspace;
  readonly #overview = getOverview();
  readonly #comments: ReadonlyMap<string, readonly string[]>;
  #scope = $state<Scope>('all');
  #filter = $state('');
  #allCollapsed = $state(false);
  /** Folders that were opened or closed since the scope or the filter last changed. */
  readonly #expanded = new SvelteMap<string, boolean>();

  /** `commentedPaths` gives the path of each open comment. */
  constructor(workspace: Workspace, marks: ViewedMarks, commentedPaths: () => readonly string[]) {
    this.#comments = $derived(Map.groupBy(commentedPaths(), (path) => path));
    this.marks = marks;
    this.#workspace = workspace;
    if (workspace.change) this.#scope = 'changed';
  }

  get scope(): Scope {
    return this.#scope;
  }

  set scope(scope: Scope) {
    this.#scope = scope;
    this.#startAfresh();
  }

  get filter(): string {
    return this.#filter;
  }

  set filter(filter: string) {
    this.#filter = filter;
    this.#startAfresh();
  }

  readonly everyPath = new Resource((signal) =>
    this.#scope === 'all' ? listEveryPath(this.#workspace, signal) : null,
  );

  readonly #kinds = new Resource(() => loadKinds(this.#workspace));

  readonly #paths = $derived.by(() =>
    this.#scope === 'all'
      ? (this.everyPath.value ?? [])
      : (this.#workspace.change?.files.map(({ path }) => path) ?? []),
  );
  readonly #matches = $derived(
    filterPaths(this.#paths, this.#filter, (path) => this.#workspace.changedFile(path)?.oldPath),
  );
  /** The open file stays, so that the next and the previous one are still its neighbours. */
  readonly #spared = $derived.by(() => {
    const file = this.marks.of(this.#workspace.location?.path);
    return file?.viewed ? file.path : undefined;
  });
  readonly inReadingOrder = $derived(this.#scope === 'changed' && this.#overview.listsInOrder.value);
  readonly #tree = $derived.by(() => {
    const paths = this.hidesViewed.value
      ? this.#matches.filter((path) => path === this.#spared || !this.marks.of(path)?.viewed)
      : this.#matches;
    const plan = this.inReadingOrder && this.#overview.plan;
    return plan ? buildReadingList(paths, plan) : buildTree(paths);
  });

  /** The files that pass the filter, in the tree's order, with those in closed folders. */
  readonly files = $derived(this.#tree.flatMap((node) => node.files));
  readonly rows = $derived(visibleRows(this.#tree, (folder) => this.isExpanded(folder)));
  readonly cursorIndex = $derived(this.rows.findIndex(({ node }) => node.path === this.cursor));

  get total(): number {
    return this.#paths.length;
  }

  get isHidingMatches(): boolean {
    return this.files.length < this.#matches.length;
  }

  /** What is in the chat matters only while the chat is open. */
  get showsTicks(): boolean {
    return this.#workspace.layout.isShowing('chat');
  }

  /** Undefined until the files are parsed, and if that fails: the list then labels none. */
  classified(path: string): ClassifiedFile | undefined {
    return this.#kinds.value?.get(path);
  }

  countComments({ files }: TreeNode): number {
    return files.reduce((sum, path) => sum + (this.#comments.get(path)?.length ?? 0), 0);
  }

  isExpanded(folder: string): boolean {
    const startsOpen = this.#scope === 'changed' && folder !== FOLDED;
    const byDefault = !this.#allCollapsed && (startsOpen || this.#filter.trim() !== '');
    return this.#expanded.get(folder) ?? byDefault;
  }

  setExpanded(folder: string, expanded: boolean): void {
    this.#expanded.set(folder, expanded);
  }

  collapseAll(): void {
    this.#expanded.clear();
    this.#allCollapsed = true;
  }

  /** Opens the folders above a file, and puts the cursor on it. */
  reveal(path: string): void {
    for (const slash of path.matchAll(/\//g)) this.setExpanded(path.slice(0, slash.index + 1), true);
    if (this.#overview.plan?.folded.some((file) => file.path === path)) this.setExpanded(FOLDED, true);
    this.cursor = path;
  }

  /** Opens the file after or before the open one. False at either end of the list. */
  step(by: 1 | -1): boolean {
    const at = this.files.indexOf(this.#workspace.location?.path ?? '');
    const path = at === -1 ? this.files.at(Math.min(by, 0)) : this.files[at + by];
    if (path !== undefined) this.#workspace.open({ path, preview: true });
    return path !== undefined;
  }

  tickState({ files }: Pick<TreeNode, 'files'>): 'all' | 'some' | 'none' {
    const isTicked = (path: string): boolean => this.#workspace.ticked.has(path);
    return !files.some(isTicked) ? 'none' : files.every(isTicked) ? 'all' : 'some';
  }

  toggleTicks(node: Pick<TreeNode, 'files'>): void {
    this.#workspace.ticked.choose(node.files, this.tickState(node) !== 'all');
  }

  toggleViewed({ files, children }: TreeNode): void {
    const marked = this.marks.toggleFiles(files);
    if (children) undoHistory.announce(marked);
  }

  #startAfresh(): void {
    this.#expanded.clear();
    this.#allCollapsed = false;
    if (this.#workspace.location) this.reveal(this.#workspace.location.path);
  }
}

/** The changed files first, deleted ones included, and then the rest of the tip. */
export async function listEveryPath(workspace: Workspace, signal: AbortSignal): Promise<string[]> {
  const atTip = await client.change.paths({ at: workspace.snapshot() }, { signal });
  const changed = workspace.change?.files.map(({ path }) => path) ?? [];
  return [...changed, ...atTip.filter((path) => !workspace.changedFile(path))];
}
