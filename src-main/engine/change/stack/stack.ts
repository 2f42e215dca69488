import type { StackParent } from '#contract/stack.ts';
import { findTrunk, isAncestor, isTrunkName, type Repo } from '../../git/index.ts';
import { branchesByCommit, chooseParentAt, isStillWhereCreated, wasMadeOn } from './ancestry.ts';
import { findContaining, indexBranches, type IndexedBranch } from './branch-index.ts';

/** A branch's commits are followed this far back. */
const MOST_COMMITS = 5000;
/** Of the branches that share commits with one, this many are examined for being its children. */
const MOST_RELATIVES = 24;
/** Of a branch's earlier tips, this many are looked for in another's history. */
const MOST_STATES = 100;
const DEEPEST_STACK = 20;

/** The base of each open pull request, by the name of its branch. */
export type PullBases = ReadonlyMap<string, string>;

interface Head {
  branch: string;
  commit: string;
}

/** Which branch is stacked on which, as the refs were when it was read. */
export class Stacks {
  readonly #repo: Repo;
  readonly #branches: IndexedBranch[];
  readonly #byName: Map<string, IndexedBranch>;
  readonly #byCommit: Map<string, IndexedBranch[]>;
  readonly #pullBases: PullBases;
  /** The copies of the trunk. */
  readonly #trunks: IndexedBranch[];

  private constructor(
    repo: Repo,
    branches: IndexedBranch[],
    trunk: string | undefined,
    pullBases: PullBases,
  ) {
    this.#repo = repo;
    this.#branches = branches;
    // Of two entries with one key, the later stays.
    const lastFirst = branches.toReversed();
    this.#byName = new Map([
      ...lastFirst.map((branch) => [branch.shortName, branch] as const),
      ...lastFirst.map((branch) => [branch.name, branch] as const),
    ]);
    this.#byCommit = branchesByCommit(branches);
    this.#pullBases = pullBases;
    const trunkName = this.#named(trunk)?.shortName;
    const isTrunk = ({ name, shortName, isLocal }: IndexedBranch): boolean =>
      shortName === trunkName && (isLocal || name === trunk || /^(origin|upstream)\//.test(name));
    this.#trunks = branches.filter(isTrunk);
  }

  static async around(repo: Repo, head: Head, pullBases: PullBases = new Map()): Promise<Stacks> {
    const [branches, trunk] = await Promise.all([indexBranches(repo), findTrunk(repo, head)]);
    return new Stacks(repo, branches, trunk?.name, pullBases);
  }

  /** By its upstream, else its pull request's base, else its history. Null where it lies on the trunk. */
  async parentOf(head: Head): Promise<StackParent | null> {
    const own = this.#named(head.branch);
    if (own && isTrunkName(own.shortName)) return null;
    const upstream = await this.#upstreamOf(own);
    if (upstream) return this.#describe(head, upstream, 'upstream');
    const pullBase = this.#named(this.#pullBases.get(own?.shortName ?? head.branch));
    if (!pullBase) return this.#findByAncestry(head, own);
    return this.#isTrunk(pullBase) ? null : this.#describe(head, pullBase, 'pull');
  }

  /** The parent, its parent and so on, nearest first. */
  async below(head: Head): Promise<StackParent[]> {
    const parents: StackParent[] = [];
    const seen = new Set([this.#named(head.branch)?.shortName]);
    for (let at = head; parents.length < DEEPEST_STACK;) {
      const parent = await this.parentOf(at);
      const branch = this.#named(parent?.name);
      if (!parent || !branch || seen.has(branch.shortName)) break;
      seen.add(branch.shortName);
      parents.push(parent);
      at = { branch: branch.name, commit: branch.commit };
    }
    return parents;
  }

  /** The branches that are stacked directly on this one. */
  async childrenOf(head: Head, signal?: AbortSignal): Promise<string[]> {
    const own = this.#named(head.branch);
    if (!own || this.#isTrunk(own)) return [];
    // A child may still lie on a commit that this branch has since replaced.
    const former = own.reflog.slice(-MOST_STATES).map(({ commit }) => commit);
    const offTrunk = await this.#commitsOffTrunk([head.commit, ...former]);
    const starts = [offTrunk.at(-1) ?? [], former.filter((commit) => offTrunk.includes(commit))].flat();
    const sharing = await findContaining(this.#repo, [...new Set(starts)]);
    const isRelative = ({ name, shortName, upstream }: IndexedBranch): boolean =>
      shortName !== own.shortName &&
      (sharing.has(name) ||
        this.#named(upstream)?.shortName === own.shortName ||
        this.#pullBases.get(shortName) === own.shortName) &&
      this.#named(shortName)?.name === name;

    const children: string[] = [];
    for (const { name, commit } of this.#branches.filter(isRelative).slice(0, MOST_RELATIVES)) {
      signal?.throwIfAborted();
      const parent = await this.parentOf({ branch: name, commit });
      // One with no commits of its own has nothing to review.
      if (parent?.base !== commit && this.#named(parent?.name)?.shortName === own.shortName)
        children.push(name);
    }
    return children;
  }

  /** A local branch wins, and a remote's is found by its bare name. */
  #named(name: string | undefined): IndexedBranch | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  #isTrunk({ shortName }: IndexedBranch): boolean {
    return shortName === this.#trunks[0]?.shortName;
  }

  /** Newest first, along first parents. */
  async #commitsOffTrunk(tips: readonly string[]): Promise<string[]> {
    const options = ['--first-parent', '--topo-order', '--ignore-missing', `--max-count=${MOST_COMMITS}`];
    const trunks = this.#trunks.map(({ commit }) => `^${commit}`);
    return (
      (await this.#repo.git.text(['rev-list', ...options, ...tips, ...trunks, '--'])).match(/\w+/g) ?? []
    );
  }

  /** Most upstreams are the branch's own copy, which may have another name, or the trunk. */
  async #upstreamOf(own: IndexedBranch | undefined): Promise<IndexedBranch | undefined> {
    const upstream = this.#named(own?.upstream);
    if (!own || !upstream || upstream.shortName === own.shortName || this.#isTrunk(upstream))
      return undefined;
    if (upstream.isLocal) return upstream;
    const isCopy =
      wasMadeOn(own, upstream.commit, upstream) ||
      (await isAncestor(this.#repo, own.commit, upstream.commit));
    return isCopy ? undefined : upstream;
  }

  async #findByAncestry(head: Head, own: IndexedBranch | undefined): Promise<StackParent | null> {
    const isOther = (other: IndexedBranch): boolean =>
      other.shortName !== own?.shortName && other.name !== own?.upstream && !this.#isTrunk(other);
    const mayShareTip = isStillWhereCreated(own);
    for (const commit of await this.#commitsOffTrunk([head.commit])) {
      const others: IndexedBranch[] = [];
      for (const other of new Set(this.#byCommit.get(commit)?.filter(isOther))) {
        // One that holds all of this branch is above it.
        const isAbove =
          other.commit === commit
            ? commit === head.commit
            : await isAncestor(this.#repo, head.commit, other.commit);
        if (mayShareTip || !isAbove) others.push(other);
      }
      const parent = chooseParentAt(commit, others, own);
      if (parent) return this.#describe(head, parent, 'ancestry');
    }
    return null;
  }

  /** The base is the newest commit of `head` that any copy of the parent has, or had before it was rewritten. */
  async #describe(
    head: Head,
    parent: IndexedBranch,
    foundBy: StackParent['foundBy'],
  ): Promise<StackParent | null> {
    const own = this.#named(head.branch);
    const states = this.#branches
      .filter(({ shortName }) => shortName === parent.shortName)
      .flatMap(({ commit, reflog }) => [commit, ...reflog.slice(-MOST_STATES).map((entry) => entry.commit)])
      // The parent may have held this branch's commits for a while, by a mistake that was undone.
      .filter((commit) => commit === parent.commit || !wasMadeOn(own, commit, parent));
    const args = ['merge-base', head.commit, ...new Set(states)];
    const base = await this.#repo.git.text(args, { expectedExitCodes: [0, 1] });
    return base ? { name: parent.name, base, foundBy } : null;
  }
}
