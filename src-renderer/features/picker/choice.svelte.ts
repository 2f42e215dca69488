import type { BaseChoice, Range } from '#contract/range.ts';
import type { RepoInfo } from '#contract/repo.ts';
import type { StackParent } from '#contract/stack.ts';
import { client, pause, Resource } from '../../client/index.ts';

/** `name` may be any revision, and `base` is the A of a typed `A..B`. `pull` is a number or a URL, and is missing until one is chosen. */
export type Target =
  { kind: 'branch'; name: string; base?: string } | { kind: 'uncommitted' } | { kind: 'pull'; pull?: string };

const PARENT: BaseChoice = { kind: 'parent' };
const SETTLE_MS = 120;
/** Passing over a pull request with the arrow keys should not fetch it. */
const FETCH_SETTLE_MS = 250;

/** The range being chosen, and what the engine says about it. */
export class RangeChoice {
  readonly repo: RepoInfo;
  /** For uncommitted changes: review the branch's commits along with them. */
  withCommits = $state(false);
  #pickedTarget = $state.raw<Target>();
  #pickedBase = $state.raw<{ branch: string; base: BaseChoice }>();

  constructor(repo: RepoInfo, target: Target | undefined) {
    this.repo = repo;
    this.#pickedTarget = target;
  }

  readonly branches = new Resource((signal) => client.repo.branches({ repo: this.repo.root }, { signal }));

  get target(): Target | undefined {
    if (this.#pickedTarget || !this.branches.value) return this.#pickedTarget;
    const { current, trunk, uncommittedPaths } = this.branches.value;
    // The trunk has no changes against itself, so start with its uncommitted changes.
    if (current === trunk && uncommittedPaths.length > 0) return { kind: 'uncommitted' };
    return { kind: 'branch', name: current ?? 'HEAD' };
  }

  set target(target: Target | undefined) {
    const wasTypedRange = this.#pickedTarget?.kind === 'branch' && this.#pickedTarget.base !== undefined;
    this.#pickedTarget = target;
    if (target?.kind === 'branch' && target.base !== undefined)
      this.#pickedBase = { branch: target.name, base: { kind: 'divergence', ref: target.base } };
    else if (wasTypedRange) this.#pickedBase = undefined;
  }

  readonly branch = $derived.by(() => (this.target?.kind === 'branch' ? this.target.name : undefined));

  readonly pull = $derived.by(() => (this.target?.kind === 'pull' ? this.target.pull : undefined));

  readonly fetchedPull = new Resource((signal) => {
    const { pull } = this;
    if (pull === undefined) return null;
    return pause(FETCH_SETTLE_MS, signal).then(() =>
      client.pulls.fetch({ repo: this.repo.root, pull }, { signal }),
    );
  });

  readonly #remembered = new Resource((signal) => {
    const { branch } = this;
    if (branch === undefined) return null;
    return client.repo
      .rememberedBase({ repo: this.repo.root, branch }, { signal })
      .catch(() => null)
      .then((base) => ({ branch, base: base ?? PARENT }));
  });

  readonly #stack = new Resource((signal) => {
    const { branch } = this;
    if (branch === undefined || !this.branches.value) return null;
    return pause(SETTLE_MS, signal)
      .then(() => client.repo.stack({ repo: this.repo.root, branch, withAbove: false }, { signal }))
      .then(({ below: [parent] }) => ({ branch, parent }));
  });

  /** The branch that the chosen one is stacked on. Undefined for one on the trunk, and until that is known. */
  get parent(): StackParent | undefined {
    const stack = this.#stack.value;
    return stack?.branch === this.branch ? stack?.parent : undefined;
  }

  /** Undefined until the base remembered for this branch is known. */
  get base(): BaseChoice | undefined {
    return [this.#pickedBase, this.#remembered.value].find((known) => known && known.branch === this.branch)
      ?.base;
  }

  set base(base: BaseChoice) {
    if (this.branch !== undefined) this.#pickedBase = { branch: this.branch, base };
  }

  readonly #typedCommit = $derived.by(() =>
    this.base && 'commit' in this.base ? this.base.commit.trim() : '',
  );

  /** The commit that was typed or picked, once the engine has found it. */
  readonly baseCommit = new Resource((signal) => {
    const rev = this.#typedCommit;
    if (rev === '') return null;
    return pause(SETTLE_MS, signal).then(() => client.repo.commit({ repo: this.repo.root, rev }, { signal }));
  });

  /** Undefined while the choice is incomplete. */
  readonly range = $derived.by((): Range | undefined => {
    if (this.target?.kind === 'uncommitted') {
      return { uncommitted: true, base: this.withCommits ? PARENT : { kind: 'since', commit: 'HEAD' } };
    }
    if (this.pull !== undefined) return this.fetchedPull.loading ? undefined : this.fetchedPull.value?.range;
    const { branch, base, baseCommit } = this;
    if (!base) return undefined;
    if (!('commit' in base)) return { branch, base };
    // The id is what gets remembered: `HEAD~3` would mean another commit next time.
    return baseCommit.value && !baseCommit.loading
      ? { branch, base: { ...base, commit: baseCommit.value.id } }
      : undefined;
  });

  readonly preview = new Resource((signal) => {
    const { range } = this;
    // A fetch may have moved either end.
    if (!range || !this.branches.value) return null;
    return pause(SETTLE_MS, signal).then(() =>
      client.change.preview({ repo: this.repo.root, range }, { signal }),
    );
  });

  /** The engine has yet to answer something that `range` needs. */
  get isLoading(): boolean {
    return (
      [this.branches, this.#remembered, this.baseCommit, this.fetchedPull].some(({ loading }) => loading) ||
      (this.branch !== undefined && this.base === undefined)
    );
  }

  /** There is no need to wait for the preview, but what it has found counts. */
  get canStart(): boolean {
    const { loading, value } = this.preview;
    return this.range !== undefined && (loading || (value !== undefined && value.files.length > 0));
  }
}
