import { createContext, onDestroy, untrack } from 'svelte';
import type { OpenChange } from '#contract/change.ts';
import { problemOf, type Problem } from '#contract/errors.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import type { ChangePart } from '#contract/viewed.ts';
import { client } from '../../../client/index.ts';
import { useCommands } from '../../../commands/index.ts';
import { announce, toast } from '../../../ui/index.ts';
import { getSession, getWorkspace } from '../../workspace/index.ts';
import type { ViewedMarks } from '../marks.svelte.ts';
import { describeNews, type CurrentNews } from './wording.ts';

const titleOf = (news: CurrentNews | null): string | null => news && describeNews(news).title;

/** Watches whether the branch or the files on disk have left the tip under review. The diff changes only when asked. */
export class News {
  current = $state.raw<CurrentNews | null>(null);
  loading = $state(false);
  readonly #session = getSession();
  readonly #workspace = getWorkspace();
  readonly #marks: ViewedMarks;
  readonly #closed = new AbortController();
  readonly #fileChangesAtStart = this.#session.disk.fileChanges;
  #moved = $state.raw<Problem>();
  #isChecking = false;
  #isCheckDue = false;

  /** Made while a component is being set up. */
  constructor(marks: ViewedMarks) {
    this.#marks = marks;
    const range = this.#workspace.whole?.range;
    // A pull request's news comes from its forge.
    if (!range || pullNumberOf(range.branch) !== null) return;
    onDestroy(() => this.#closed.abort());
    $effect(() => {
      void this.#session.disk.changes;
      untrack(() => void this.#checkInTurn());
    });
    useCommands({
      'branch.check': { run: () => this.#fetch(), enabled: () => !range.uncommitted },
      'branch.update': { run: () => this.#update(), enabled: () => this.current !== null && !this.loading },
    });
  }

  /** Why news may come late, or not at all. */
  get problem(): Problem | undefined {
    return this.#moved ?? this.#session.disk.problem;
  }

  /** Changes that arrive during a check share the next one. */
  async #checkInTurn(): Promise<void> {
    this.#isCheckDue = true;
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.#isCheckDue && !this.#closed.signal.aborted) {
      this.#isCheckDue = false;
      // Any other failure is git's, halfway through someone's edit, and the next change tries again.
      const problem = await this.#check().then(() => undefined, problemOf);
      const isBack = !problem && this.problem?.code === 'REPOSITORY_MOVED';
      if (isBack) this.#session.disk.retry();
      this.#moved = problem?.code === 'REPOSITORY_MOVED' ? problem : undefined;
      if (this.#moved) this.current = null;
    }
    this.#isChecking = false;
  }

  async #check(): Promise<void> {
    const news = await this.#ask();
    if (news && titleOf(news) !== titleOf(this.current)) announce(describeNews(news).title);
    this.current = news;
  }

  async #ask(): Promise<CurrentNews | null> {
    const { whole } = this.#workspace;
    if (!whole) return null;
    const request = [{ changeId: whole.id }, { signal: this.#closed.signal }] as const;
    const { uncommitted } = whole.range;
    const onBranch = uncommitted ? null : await client.progress.news(...request);
    if (onBranch) return { kind: 'branch', ...onBranch };
    // Whoever chose the commits alone has seen what was uncommitted then.
    if (!uncommitted && this.#session.disk.fileChanges === this.#fileChangesAtStart) return null;
    const onDisk = await client.progress.diskNews(...request);
    return onDisk && { kind: uncommitted ? 'disk' : 'uncommitted', ...onDisk };
  }

  async #fetch(): Promise<void> {
    toast('Fetching…');
    await client.repo.fetch({ repo: this.#workspace.repo.root });
    if (this.#closed.signal.aborted) return;
    await this.#check();
    toast(titleOf(this.current) ?? 'There are no new commits.');
  }

  async #update(): Promise<void> {
    if (!(await this.#session.mayLeave())) return;
    this.loading = true;
    try {
      await this.#marks.settled();
      const { change, savedBranches } = await client.progress.update({
        changeId: this.#workspace.whole?.id ?? '',
        withUncommitted: this.current?.kind === 'uncommitted',
      });
      this.#session.showNewer(change, await this.#samePartOf(change), savedBranches);
    } catch (error) {
      // The old tip may have been closed before the new one failed to open.
      await this.#session.refresh();
      throw error;
    } finally {
      this.loading = false;
    }
  }

  /** Whoever was reading what is new since their last review goes on doing so, if there still is such a part. */
  async #samePartOf({ id }: OpenChange): Promise<ChangePart | null> {
    const choice = this.#workspace.part?.choice;
    if (choice?.kind !== 'sinceLastReview') return null;
    return client.progress.openPart({ changeId: id, choice }).catch(() => null);
  }
}

export const [getNews, setNews] = createContext<News>();
