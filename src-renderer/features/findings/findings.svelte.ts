import { createContext, untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';
import { groupByCause, type FindingGroup } from '#contract/finding-groups.ts';
import { isAside, isMinor, rankOf, type Finding, type Severity } from '#contract/finding.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Mute } from '#contract/triage.ts';
import { count } from '#contract/wording.ts';
import { client, Resource } from '../../client/index.ts';
import { useCommands, type Handler } from '../../commands/index.ts';
import { announce } from '../../ui/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { Decisions, type Form } from './decisions.svelte.ts';
import { SEVERITY_LOOKS } from './severity.ts';
import { getTriage } from './triage.svelte.ts';

/** The state of the open change's review with a model: its result, or its findings so far. */
interface FullReview {
  currentResult: ReviewResult | undefined;
  live: { findings: readonly Finding[] } | undefined;
}

export type TypesProgress = 'checking' | 'failed' | 'done';

/** The open change's findings, the filters on them, and the one being read. */
export class Findings {
  readonly review: Resource<ReviewResult>;
  /** The slower part of `review`, which takes in the type errors once this has loaded. */
  readonly typeCheck: Resource<ReviewResult>;
  readonly mutes: Resource<Mute[]>;
  readonly hiddenSeverities = new SvelteSet<Severity>();
  query = $state('');
  /** The ids of the minor findings that the diff shows as whole cards. */
  readonly unfolded = new SvelteSet<string>();
  /** Minor findings and old faults are in the list only while this is set. */
  showsAside = $state(false);
  /** The finding last chosen. Next and Previous start from it. */
  currentId = $state<string>();
  readonly decisions = new Decisions(
    (finding) => this.findGroup(finding),
    (dismissed) => this.#stepOnAfterDismissal(dismissed),
  );
  readonly #triage = getTriage();
  readonly #workspace = getWorkspace();
  readonly #fullReview: FullReview;
  /** The current finding was reached through the list, rather than met while reading a file. */
  #isStepping = false;
  /** The list as it was when the current finding was chosen, which may have left it since. */
  #order: readonly Finding[] = [];

  #reviewHasTypes = $state(false);

  /** A full review repeats the static checks, and so takes their place. */
  readonly result = $derived.by(
    () =>
      this.#fullReview.currentResult ??
      (this.#reviewHasTypes ? undefined : this.typeCheck.value) ??
      this.review.value,
  );
  readonly all = $derived(
    [...(this.result?.findings ?? []), ...this.#liveFindings].sort((a, b) => rankOf(a) - rankOf(b)),
  );
  /** What the filters let through. */
  readonly #filtered = $derived.by(() => {
    const words = this.query.toLowerCase().split(/\s+/);
    return groupByCause(
      this.all.filter(({ severity, title, body, path, rule, source }) => {
        const text = [title, body, path, rule, source].join('\n').toLowerCase();
        return !this.hiddenSeverities.has(severity) && words.every((word) => text.includes(word));
      }),
    );
  });
  readonly groups = $derived(this.#filtered.filter(([first]) => !isAside(first)));
  readonly asideGroups = $derived(this.#filtered.filter(([first]) => isAside(first)));
  readonly visible = $derived([...this.groups, ...(this.showsAside ? this.asideGroups : [])].flat());

  readonly dismissed = $derived(this.result?.dismissed ?? []);
  readonly inDiff = $derived.by(() => [
    ...[...this.groups, ...this.asideGroups].flat(),
    ...(this.#triage.list === 'dismissed' ? this.dismissed : []),
  ]);
  /** The finding that keyboard commands act on. Undefined while another file is showing. */
  readonly #commandTarget = $derived.by(() =>
    this.inDiff.find(
      (finding) =>
        finding.id === this.#triage.currentId &&
        finding.path === this.#workspace.location?.path &&
        this.canDecide(finding),
    ),
  );

  /** Call it during a component's initialisation. */
  constructor(fullReview: FullReview) {
    this.#fullReview = fullReview;
    const { change } = this.#workspace;
    this.#triage.offer(this);
    this.typeCheck = new Resource(
      (signal) => change && client.review.static({ changeId: change.id, types: true }, { signal }),
    );
    this.review = new Resource((signal) => {
      void this.#triage.revision;
      const types = this.typeCheck.value !== undefined;
      return (
        change &&
        client.review.static({ changeId: change.id, types }, { signal }).then((result) => {
          this.#reviewHasTypes = types;
          return result;
        })
      );
    });
    this.mutes = new Resource((signal) => {
      void this.#triage.revision;
      return change && client.triage.mutes({ target: this.#triage.target }, { signal });
    });
    let isFirstResult = true;
    $effect(() => {
      if (!this.result) return;
      // Findings that come later must not move the lines that are being read.
      const mayOpen = isFirstResult || untrack(() => this.#workspace.location === null);
      isFirstResult = false;
      if (mayOpen && !this.all.every(isMinor)) untrack(() => this.#workspace.layout.offerPanel('findings'));
    });
    let isAnnounced = false;
    $effect(() => {
      const checked = this.typeCheck.value;
      if (!checked || isAnnounced) return;
      isAnnounced = true;
      announce(`Checks finished with ${count(checked.findings.length, 'finding')}`);
    });

    const enabled = (): boolean => this.visible.length > 0;
    const { decisions } = this;
    const onTarget = (act: (finding: Finding) => unknown, evenDismissed = false): Handler => ({
      run: () => this.#commandTarget && act(this.#commandTarget),
      enabled: () =>
        this.#commandTarget !== undefined && (evenDismissed || !('reason' in this.#commandTarget)),
    });
    useCommands({
      'finding.next': { run: () => this.#step(1), enabled },
      'finding.previous': { run: () => this.#step(-1), enabled },
      'finding.accept': onTarget((finding) => decisions.toggleAccepted(finding)),
      'finding.dismiss': onTarget(
        (finding) => ('reason' in finding ? decisions.reopen(finding) : this.#openForm(finding, 'dismiss')),
        true,
      ),
      'triage.edit': onTarget((finding) => this.#openForm(finding, 'edit')),
      'triage.discuss': onTarget((finding) => this.#triage.discuss(finding), true),
      'findings.show': () => this.#triage.show('open'),
      'findings.showDismissed': () => this.#triage.show('dismissed'),
    });
  }

  get #liveFindings(): readonly Finding[] {
    return this.#fullReview.live?.findings ?? [];
  }

  /** The quick rules' findings are showing, and type errors may still join them. */
  get isCheckingTypes(): boolean {
    return this.typeCheck.loading && !this.#fullReview.currentResult;
  }

  /** How far the type checkers got. Until they are done, no file counts as fully checked. */
  get types(): TypesProgress {
    if (this.isCheckingTypes) return 'checking';
    return this.typeCheck.problem && !this.#fullReview.currentResult ? 'failed' : 'done';
  }

  /** The findings that share this one's cause and are as open or dismissed as it is, whatever the filters hide. */
  findGroup(finding: Finding): FindingGroup {
    const list =
      'reason' in finding ? this.dismissed.filter(({ mutedIn }) => mutedIn === undefined) : this.all;
    const alike = list.filter(({ cause }) => cause !== undefined && cause === finding.cause);
    return groupByCause<Finding>(alike)[0] ?? [finding];
  }

  get isArriving(): boolean {
    return this.#fullReview.live !== undefined;
  }

  /** False for a finding of a review that is still running, which may yet reword or drop it. */
  canDecide(finding: Finding): boolean {
    return !this.#liveFindings.includes(finding);
  }

  choose(finding: Finding): void {
    if (isAside(finding)) this.showsAside = true;
    this.currentId = this.#triage.currentId = finding.id;
    this.#isStepping = false;
    this.#order = this.visible;
  }

  /** As `choose`, and a minor finding's line becomes its card. */
  unfold(finding: Finding): void {
    this.choose(finding);
    this.unfolded.add(finding.id);
  }

  open(finding: Finding, focus = false): void {
    this.unfold(finding);
    this.#isStepping = true;
    this.#triage.open(finding, focus);
  }

  toggleSeverity(severity: Severity): void {
    if (!this.hiddenSeverities.delete(severity)) this.hiddenSeverities.add(severity);
  }

  clearFilters(): void {
    this.hiddenSeverities.clear();
    this.query = '';
  }

  #openForm(finding: Finding, action: Form['action']): void {
    this.#triage.open(finding);
    this.decisions.begin(finding, action);
  }

  #stepOnAfterDismissal(dismissed: readonly Finding[]): void {
    const ids = dismissed.map(({ id }) => id);
    if (this.#isStepping && ids.includes(this.currentId ?? '')) this.#step(1, ids);
  }

  /** Undefined where the current finding is the only one. */
  #findNeighbour(direction: 1 | -1, visible: readonly Finding[]): Finding | undefined {
    const isCurrent = ({ id }: Finding): boolean => id === this.currentId;
    const list = this.visible.some(isCurrent) ? this.visible : this.#order;
    const order = direction > 0 ? list : list.toReversed();
    const at = order.findIndex(isCurrent);
    if (at < 0) return visible.at(Math.min(direction, 0));
    const shown = Object.fromEntries(visible.map((finding) => [finding.id, finding]));
    return [...order.slice(at + 1), ...order.slice(0, at)].map(({ id }) => shown[id]).find(Boolean);
  }

  /** `leaving` are the ids of findings on their way out of the list, one of which had the focus. */
  #step(direction: 1 | -1, leaving: readonly string[] = []): void {
    const visible = this.visible.filter(({ id }) => !leaving.includes(id));
    const finding = this.#findNeighbour(direction, visible) ?? visible[0];
    if (!finding) return;
    this.open(finding, leaving.length > 0);
    const position = `${visible.indexOf(finding) + 1} of ${visible.length}`;
    announce(`${SEVERITY_LOOKS[finding.severity].word}, ${position}: ${finding.title}`);
  }
}

export const [getFindings, setFindings] = createContext<Findings>();
