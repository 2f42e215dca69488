import type { ForgeWords } from '#contract/forges.ts';
import type { TestRepo } from '../repo.ts';

/** `maintainer` and `colleague` may push, `contributor` opens the pull request, and `reader` may only read. */
export type Person = 'maintainer' | 'colleague' | 'contributor' | 'reader';

/** The first request of a step of Assay's. `review` is the one that makes a review's comments public. */
export type Step = 'patches' | 'review' | 'summary' | 'status' | 'reply' | 'merge';

/** What happens in place of the answer. Undefined lets the request go on. */
export type Mishap = 'drop' | { status: number; headers?: Record<string, string> } | undefined;

/** By `after`, the request has been carried out. */
export interface Interruption {
  before?: () => Mishap | Promise<Mishap>;
  after?: () => Mishap | Promise<Mishap>;
}

/** What a person sees on the pull request's page, read without Assay's code. Texts keep their hidden markers. */
export interface Page {
  state: 'open' | 'closed' | 'merged';
  /** Every public comment on a line, replies too, oldest first. `line` is the last of a range, as it was posted. */
  lineComments: { author: string; path: string; side: 'base' | 'tip'; line: number; body: string }[];
  /** Every other text: comments on the whole, and reviews' own. */
  texts: string[];
  approvedBy: string[];
  /** The head's latest status named `assay`, in GitHub's words. GitLab's `failed` is `failure`, and its `canceled` is `pending`. */
  status: string | null;
}

type Async<Value = void> = Value | Promise<Value>;

/** One private repository on a forge, with the pull request of `origin`'s `feat` into `main`. */
export interface TestForge {
  number: number;
  url: string;
  /** The forge's address, and this person's token. */
  envOf(person: Person): NodeJS.ProcessEnv;
  /** A clone that has only `main`, and whose `origin` is the forge. */
  checkout(): TestRepo;
  /** Makes `origin`'s `feat` the head, by force if need be, and waits until the forge shows it. */
  push(): Async;
  close(): Async;
  /** Returns its number. */
  openIssue(title: string, body: string): Async<number>;
  describe(description: string): Async;
  /** On a line of the head. */
  startThread(person: Person, path: string, line: number, body: string): Async;
  /** In the thread of `lineComments[index]`. */
  reply(person: Person, index: number, body: string): Async;
  comment(person: Person, body: string): Async;
  decide(person: Person, decision: 'approve' | 'request-changes'): Async;
  requestReview(person: Person): Async;
  /** Makes a team of these people, and asks it for a review. Only where the driver `can.askTeams`. */
  requestTeamReview?(members: Person[]): Async;
  /** From now on a merge needs the CI job `build` and the status `assay`, as nearly as the forge's rules can say so. */
  requireChecks(): Async;
  /** The maintainer presses the forge's own button. False where its rules refuse. */
  tryMerge(): Async<boolean>;
  /** A CI job's result on the head. */
  report(name: string, state: 'passed' | 'failed' | 'running'): Async;
  read(): Async<Page>;
  /** Applies once. */
  onNext(step: Step, interruption: Interruption): void;
}

export interface ForgeDriver {
  words: ForgeWords;
  tokenVariable: string;
  can: { resolve: boolean; suggest: boolean; askTeams: boolean };
  /** Called inside a test, so it may use `onTestFinished`. */
  start(origin: TestRepo, options: { isFork?: boolean }): Promise<TestForge>;
}
