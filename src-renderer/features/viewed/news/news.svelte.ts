import { createContext, onDestroy } from 'svelte';
import { on } from 'svelte/events';
import type { BranchNews } from '#contract/viewed.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import { count } from '#contract/wording.ts';
import { client } from '../../../client/index.ts';
import { useCommands } from '../../../commands/index.ts';
import { announce, toast } from '../../../ui/index.ts';
import { getSession, getWorkspace } from '../../workspace/index.ts';

/** Git sends no event for a commit or a fetch, so the branch is polled. */
const POLL_MS = 5000;

export function describeNews({ ref, commits, rewritten }: BranchNews): string {
  if (!rewritten) return `${ref} has ${count(commits, 'new commit')}.`;
  return commits > 0
    ? `${ref} was rewritten, with ${count(commits, 'new commit')}.`
    : `${ref} was moved back to an earlier commit.`;
}

/** Watches whether the branch has left the tip under review. What is on screen changes only when asked. */
export class News {
  current = $state.raw<BranchNews | null>(null);
  loading = $state(false);
  readonly #session = getSession();
  readonly #workspace = getWorkspace();
  readonly #closed = new AbortController();
  #isPolling = false;

  /** Made while a component is being set up. */
  constructor() {
    const range = this.#workspace.whole?.range;
    // A pull request's news comes from GitHub.
    if (!range || range.uncommitted || pullNumberOf(range.branch) !== null) return;
    onDestroy(() => this.#closed.abort());
    $effect(() => {
      const poll = (): void => void this.#poll();
      const timer = setInterval(poll, POLL_MS);
      const stopListening = on(window, 'focus', poll);
      poll();
      return () => (clearInterval(timer), stopListening());
    });
    useCommands({
      'branch.check': () => this.#fetch(),
      'branch.update': { run: () => this.#update(), enabled: () => this.current !== null && !this.loading },
    });
  }

  async #poll(): Promise<void> {
    if (document.hidden || this.#isPolling) return;
    this.#isPolling = true;
    // The next poll tries again. `branch.check` shows what is wrong.
    await this.#check().catch(() => undefined);
    this.#isPolling = false;
  }

  async #check(): Promise<void> {
    const changeId = this.#workspace.whole?.id ?? '';
    const news = await client.progress.news({ changeId }, { signal: this.#closed.signal });
    if (news?.head === this.current?.head) return;
    this.current = news;
    if (news) announce(describeNews(news));
  }

  async #fetch(): Promise<void> {
    toast('Fetching…');
    await client.repo.fetch({ repo: this.#workspace.repo.root });
    if (this.#closed.signal.aborted) return;
    await this.#check();
    toast(this.current ? describeNews(this.current) : 'There are no new commits.');
  }

  async #update(): Promise<void> {
    if (!(await this.#session.mayLeave())) return;
    this.loading = true;
    try {
      const { change, savedBranches } = await client.progress.update({
        changeId: this.#workspace.whole?.id ?? '',
      });
      this.#session.showChange(change, savedBranches);
    } catch (error) {
      // The old tip may have been closed before the new one failed to open.
      await this.#session.refresh();
      throw error;
    } finally {
      this.loading = false;
    }
  }
}

export const [getNews, setNews] = createContext<News>();
