import { createContext } from 'svelte';
import { problemOf, type Problem } from '#contract/errors.ts';
import type { InboxItem } from '#contract/inbox.ts';
import { client, desktop } from '../../client/index.ts';
import { toastProblem } from '../../ui/index.ts';
import type { Session } from '../workspace/index.ts';

/** Every way of opening a repository, with the progress and the failure of the latest. */
export class Opener {
  busy = $state<'folder' | 'demo'>();
  problem = $state.raw<Problem>();
  /** A browser has no folder dialog, so it asks for a path. */
  askingForPath = $state(false);
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  open(path: string, branch?: string): Promise<void> {
    const start = branch === undefined ? undefined : ({ kind: 'branch', name: branch } as const);
    return this.#attempt('folder', () => this.#session.openRepo(path, start));
  }

  openItem({ repo, branch, request, target }: InboxItem): Promise<void> {
    return this.#attempt('folder', async () => {
      // A request names its own range, and the repository's window opens it.
      await this.#session.openRepo(repo, request ? undefined : target);
      if (request) await client.agentLoop.handOver({ repo, branch });
    });
  }

  openDemo(): Promise<void> {
    return this.#attempt('demo', async () => {
      const { repo, branch } = await client.app.demo();
      await this.#session.openRepo(repo, { kind: 'branch', name: branch });
    });
  }

  async browse(): Promise<void> {
    this.problem = undefined;
    this.askingForPath = !desktop;
    const path = desktop ? await client.app.chooseFolder() : null;
    if (path !== null) await this.open(path);
  }

  fail(error: unknown): void {
    if (this.#session.workspace && !this.askingForPath) toastProblem(error);
    else this.problem = problemOf(error);
  }

  async #attempt(what: 'folder' | 'demo', open: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = what;
    this.problem = undefined;
    try {
      await open();
      this.askingForPath = false;
    } catch (error) {
      this.fail(error);
    } finally {
      this.busy = undefined;
    }
  }
}

export const [getOpener, setOpener] = createContext<Opener>();
