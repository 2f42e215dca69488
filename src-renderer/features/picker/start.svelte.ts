import type { StartStep } from '#contract/change.ts';
import { problemOf, type Problem } from '#contract/errors.ts';
import type { Range } from '#contract/range.ts';
import type { OpenMode } from '#contract/repo.ts';
import { client } from '../../client/index.ts';
import type { Session } from '../workspace/index.ts';

/** The engine's words for this are the command line's. */
function inWindowWords(problem: Problem): Problem {
  if (problem.code !== 'DIRTY_TREE') return problem;
  const message = 'The change cannot be checked out while these files have uncommitted changes.';
  return { ...problem, message, hint: 'Commit or stash them, or open it without a checkout.' };
}

/** One attempt at a time to open a change. */
export class ReviewStart {
  /** Undefined unless an attempt is under way. */
  steps = $state.raw<readonly StartStep[]>();
  problem = $state.raw<Problem>();
  /** A checkout is never cut short, so cancelling lasts until it has ended and been undone. */
  cancelling = $state(false);
  readonly #session: Session;
  #controller: AbortController | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  /** With no `mode`, the reviewer was not asked: their files are left alone, and nothing is remembered. */
  async run(repo: string, range: Range, mode: OpenMode | undefined): Promise<void> {
    if (!(await this.#session.mayLeave()) || this.steps) return;
    const { signal } = (this.#controller = new AbortController());
    this.steps = [];
    this.problem = undefined;
    try {
      const request = { repo, range, mode: mode ?? 'readOnly', remembersMode: mode !== undefined };
      for await (const event of await client.change.start(request, { signal })) {
        if (event.type === 'progress') this.steps = event.steps;
        else this.#session.showChange(event.change, event.savedBranches, event.preferredMode);
      }
    } catch (error) {
      if (!signal.aborted) this.problem = inWindowWords(problemOf(error));
      // The review that was open may have been exited on the way. The first failure is the one to show.
      await this.#session.refresh().catch(() => undefined);
    } finally {
      this.steps = undefined;
      this.cancelling = false;
    }
  }

  cancel(): void {
    this.cancelling = true;
    this.#controller?.abort();
  }
}
