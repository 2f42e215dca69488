import { createContext } from 'svelte';
import type { ChangePart, PartChoice } from '#contract/viewed.ts';
import type { Commit } from '#contract/repo.ts';
import { client } from '../../../client/index.ts';
import { useCommands } from '../../../commands/index.ts';
import { getSession, getWorkspace } from '../../workspace/index.ts';
import type { ViewedMarks } from '../marks.svelte.ts';

/** Indexes into a change's commits, both included. */
export interface CommitSpan {
  first: number;
  last: number;
}

/** Moves between the whole change and its parts: some of its commits, or what is new since the last review. */
export class Parts {
  /** The whole change's, oldest first. */
  readonly commits: readonly Commit[];
  /** Null unless commits are what is shown. */
  readonly span: CommitSpan | null;
  choosing = $state(false);
  opening = $state(false);
  readonly #session = getSession();
  readonly #workspace = getWorkspace();
  readonly #marks: ViewedMarks;

  /** Made while a component is being set up. */
  constructor(marks: ViewedMarks) {
    this.#marks = marks;
    const { whole, part } = this.#workspace;
    const commits = (this.commits = whole?.commits ?? []);
    const indexOf = (wanted: string): number => commits.findIndex(({ id }) => id === wanted);
    const span = (this.span =
      part?.choice.kind === 'commits'
        ? { first: indexOf(part.choice.first), last: indexOf(part.choice.last) }
        : null);

    const toCommit = (index: number): { run(): Promise<void>; enabled(): boolean } => ({
      run: () => this.showCommits({ first: index, last: index }),
      enabled: () => index in commits,
    });
    useCommands({
      'review.commits': { run: () => (this.choosing = true), enabled: () => commits.length > 0 },
      'part.nextCommit': toCommit((span?.last ?? -1) + 1),
      'part.previousCommit': toCommit((span?.first ?? commits.length) - 1),
      'part.whole': { run: () => this.#show(null), enabled: () => part !== null },
      'part.sinceLastReview': {
        run: () => this.#show({ kind: 'sinceLastReview' }),
        enabled: () => marks.lastReview !== null && part?.choice.kind !== 'sinceLastReview',
      },
    });
  }

  showCommits({ first, last }: CommitSpan): Promise<void> {
    const idAt = (index: number): string => this.commits[index]?.id ?? '';
    return this.#show({ kind: 'commits', first: idAt(first), last: idAt(last) });
  }

  async #show(choice: PartChoice | null): Promise<void> {
    const { whole } = this.#workspace;
    if (!whole || this.opening || !(await this.#session.mayLeave())) return;
    this.opening = true;
    let part: ChangePart | null;
    try {
      // The next view reads the marks afresh.
      await this.#marks.settled();
      part = choice && (await client.progress.openPart({ changeId: whole.id, choice }));
    } finally {
      this.opening = false;
    }
    this.#session.showPart(whole, part);
  }
}

export const [getParts, setParts] = createContext<Parts>();
