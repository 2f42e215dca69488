import { createContext } from 'svelte';
import type { OpenChange } from '#contract/change.ts';
import { problemOf } from '#contract/errors.ts';
import type { InboxTarget } from '#contract/inbox.ts';
import type { ChangePart } from '#contract/viewed.ts';
import type { OpenMode, RepoInfo } from '#contract/repo.ts';
import {
  describeSaved,
  type ActiveReviewMode,
  type ExitResult,
  type ReviewModeStatus,
} from '#contract/review-mode.ts';
import { count } from '#contract/wording.ts';
import { client, currentForge, relaunchAt } from '../../client/index.ts';
import { announce, confirm, toast } from '../../ui/index.ts';
import { DiskWatch } from './disk-watch.svelte.ts';
import { rememberChange, rememberRepo, reopenChange, reopenPart, type LeftChange } from './left-open.ts';
import { Workspace } from './workspace.svelte.ts';

const REPOSITORY_GONE = ['PATH_NOT_FOUND', 'NOT_A_REPOSITORY'];

/** What this window shows: the welcome screen, a repository, or a change in one. */
export class Session {
  workspace = $state.raw<Workspace | null>(null);
  /** A review mode that the repository is in, and that this window did not open. */
  leftover = $state.raw<ActiveReviewMode | null>(null);
  /** With `start` or `startPull`, the picker starts that review at once. */
  dialog = $state.raw<
    | { kind: 'picker'; start?: InboxTarget; startPull?: string; showsPulls?: boolean }
    | { kind: 'recovery' | 'compare' }
    | null
  >(null);
  exiting = $state(false);
  readonly disk = new DiskWatch();
  /** The change is open in review mode, and a branch has since been checked out in a terminal. */
  isCheckedOutElsewhere = $state(false);

  /** Does nothing more where another window takes the repository. */
  async openRepo(path: string, start?: InboxTarget): Promise<void> {
    const repo = await client.repo.open({ path });
    if ((await client.app.showRepo({ repo: repo.root })) === 'elsewhere') return;
    let left: LeftChange | null = null;
    if (this.workspace?.repo.root !== repo.root) {
      if (!(await this.mayLeave())) return;
      await this.#closeChange();
      if (start === undefined) left = await reopenChange(repo.root);
    }
    await this.#catchUp(repo, left);
    if (this.leftover?.owner === 'none') this.dialog = { kind: 'recovery' };
    else this.dialog = start === undefined ? null : { kind: 'picker', start };
  }

  async closeRepo(): Promise<void> {
    if (!(await this.mayLeave())) return;
    await this.#closeChange();
    await this.#showWelcome();
  }

  /** Asks first if an AI review is running, since closing or replacing the open change stops it. */
  async mayLeave(): Promise<boolean> {
    if (!this.workspace?.isRunningReview) return true;
    return confirm({
      title: 'Stop the AI review?',
      message: 'It is still reading what is shown now. If you run it again, its answers so far are reused.',
      action: 'Stop it',
    });
  }

  /** Shows a change that the engine has just opened in this repository. */
  showChange(change: OpenChange, savedBranches: readonly string[] = [], preferredMode?: OpenMode): void {
    const repo = this.workspace?.repo;
    if (repo?.root !== change.repo) return;
    this.#show(preferredMode ? { ...repo, preferredMode, isModeChosen: true } : repo, change);
    this.dialog = null;
    if (change.mode === 'reviewMode') this.leftover = null;
    this.isCheckedOutElsewhere = false;
    announce(
      `Reviewing ${currentForge.labelOf(change.range.branch)}: ${count(change.files.length, 'file')}.`,
    );
    if (savedBranches.length > 0) toast(describeSaved(savedBranches), { sticky: true });
  }

  /** Shows a newer version of the open change, or a part of it, with the line being read where it is now. */
  showNewer(change: OpenChange, part: ChangePart | null, savedBranches: readonly string[]): void {
    const older = this.workspace;
    const path = older?.holdPlace();
    this.showChange(change, savedBranches);
    if (part) this.showPart(change, part);
    if (path === undefined || this.workspace === older) return;
    const isListed = this.workspace?.change?.files.some((file) => [file.path, file.oldPath].includes(path));
    if (isListed) this.workspace?.open({ path, preview: true });
  }

  /** With no change open, lists the files of whatever is checked out now. */
  showCheckout(): void {
    if (this.workspace) this.#show(this.workspace.repo, null);
  }

  async readReviewMode(): Promise<void> {
    const shown = this.workspace;
    if (!shown) return;
    const status = await client.reviewMode.status({ repo: shown.repo.root });
    if (this.workspace === shown && !this.exiting && !this.dialog) this.#noteReviewMode(status);
  }

  #noteReviewMode(status: ReviewModeStatus): void {
    this.leftover = status.state === 'idle' || status.owner === 'self' ? null : status;
    this.isCheckedOutElsewhere = status.state === 'interrupted' && status.owner === 'self';
  }

  /** Null shows all of it again. Does nothing where `whole` has been closed meanwhile. */
  showPart(whole: OpenChange, part: ChangePart | null): void {
    if (this.workspace?.whole?.id !== whole.id) return;
    this.#show(this.workspace.repo, whole, part);
    const { files } = part?.change ?? whole;
    announce(`Showing ${part ? 'a part of the' : 'the whole'} change: ${count(files.length, 'file')}.`);
  }

  async exitReview(): Promise<void> {
    const { workspace } = this;
    if (!workspace?.whole || !(await this.mayLeave())) return;
    await this.#closeChange();
    try {
      await this.refresh();
    } catch (error) {
      if (!REPOSITORY_GONE.includes(problemOf(error).code)) throw error;
      await this.#showWelcome();
      const next = workspace.whole.mode === 'reviewMode' ? ', and exit the review there' : '';
      toast(
        `${workspace.repo.name} is no longer at ${workspace.repo.root}. If it has moved, open it in its new place${next}.`,
        {
          sticky: true,
        },
      );
    }
  }

  /** Catches up with what a failure, another tab or a terminal has done to the repository. */
  async refresh(): Promise<void> {
    if (this.workspace) await this.#catchUp(this.workspace.repo);
  }

  /** Reads nothing more from the repository, whose folder may have been moved. */
  async #closeChange(): Promise<void> {
    const change = this.workspace?.whole;
    if (!change) return;
    this.exiting = true;
    try {
      reportExit(await client.reviewMode.close({ changeId: change.id }));
    } catch (error) {
      // Another tab may have closed it first, which is not an error.
      if (problemOf(error).code !== 'CHANGE_CLOSED') throw error;
    } finally {
      this.exiting = false;
    }
    rememberChange(change.repo, null);
  }

  async #showWelcome(): Promise<void> {
    await client.app.showRepo({ repo: null });
    this.workspace = this.leftover = this.dialog = null;
    relaunchAt(null);
    rememberRepo(null);
  }

  async #catchUp(repo: RepoInfo, left: LeftChange | null = null): Promise<void> {
    const shown = this.workspace;
    // The status waits for an entry or exit that is under way, so it is asked for first.
    const status = await client.reviewMode.status({ repo: repo.root });
    const change = await client.change.current({ repo: repo.root });
    const part = await reopenPart(change, left);
    const sameRepo = shown?.repo.root === repo.root;
    if (sameRepo && this.workspace !== shown) return;
    this.#noteReviewMode(status);
    if (sameRepo && shown.whole?.id === change?.id) return;
    this.#show(repo, change, part);
    relaunchAt(repo.root);
  }

  #show(repo: RepoInfo, change: OpenChange | null, part: ChangePart | null = null): void {
    this.workspace = new Workspace(repo, change, part);
    rememberRepo(repo.root);
    rememberChange(repo.root, change, part?.choice);
  }
}

export function reportExit({ returnedTo, savedBranches }: ExitResult): void {
  if (returnedTo === null) announce('Review closed.');
  else if (savedBranches.length === 0) toast(`Back on ${returnedTo}.`);
  else toast(`Back on ${returnedTo}. ${describeSaved(savedBranches)}`, { sticky: true });
}

export const [getSession, setSession] = createContext<Session>();
