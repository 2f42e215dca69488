import { randomUUID } from 'node:crypto';
import { AssayError } from '#contract/errors.ts';
import {
  asFound,
  rankOf,
  type Dismissal,
  type Finding,
  type Severity,
  type Wording,
} from '#contract/finding.ts';
import { muteScopeWords, type Decision, type TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import { findStaticRule } from '../../code/rules/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { haveLikeTitles, overlap } from './likeness.ts';
import { isMutedBy, Mutes } from './mutes.ts';
import { Pins, type Pin } from '../pins.ts';
import { followBranch } from '../following/follow-branch.ts';
import { TriageLog } from '../triage-log.ts';

/** The result of the reviewer's decisions on one finding. */
export interface FindingState {
  accepted?: true;
  dismissal?: Omit<Dismissal, 'findingId'>;
  wording?: Wording;
}

interface Stored extends FindingState {
  pin: Pin;
  finding: Pick<Finding, 'id' | 'rule' | 'severity' | 'title' | 'cause'>;
}

/** A decision on all the findings with one cause. With no `dismissal`, it reopens them. */
interface StoredGroup extends Pick<FindingState, 'dismissal'> {
  group: Group;
  /** The tip that it was made on. */
  tree?: string;
}

interface Group {
  cause: string;
  severity: Severity;
}

/** The subject in the log is missing where only the finding's group has been decided on. */
type Match = [subject: string | undefined, FindingState];

/** Both findings are on the same lines. A finding that has grown keeps its id or its cause, though its title changes. */
function isSameFault(then: Stored['finding'], now: Finding): boolean {
  // A decision does not cover the same finding at a higher severity.
  if (rankOf(now) < rankOf(then)) return false;
  if (then.id === now.id) return true;
  if (now.reviewers) return haveLikeTitles(then, now);
  const hasSameCause = now.cause !== undefined && then.cause === now.cause;
  const isWhole = now.line === null || findStaticRule(now.rule)?.isOnePerChange === true;
  return then.rule === now.rule && (isWhole || hasSameCause || then.title === now.title);
}

function dismissNow(reason: string, who: string): FindingState['dismissal'] {
  return { reason: reason.trim(), who, at: new Date().toISOString() };
}

function applyToGroup(
  { group, dismissal }: StoredGroup,
  findings: readonly Finding[],
  matches: Map<string, Match>,
): void {
  for (const finding of findings) {
    if (finding.cause !== group.cause || (dismissal && rankOf(finding) < rankOf(group))) continue;
    const [subject, { accepted, wording } = {}] = matches.get(finding.id) ?? [];
    matches.set(finding.id, [subject, dismissal ? { wording, dismissal } : { wording, accepted }]);
  }
}

function applyDecision(
  { wording, ...state }: FindingState,
  decision: Decision,
  found: Finding,
  who: string,
): FindingState {
  switch (decision.action) {
    case 'accept':
      return { wording, accepted: true };
    case 'dismiss':
      return { wording, dismissal: dismissNow(decision.reason, who) };
    case 'reopen':
      return { wording };
    case 'edit': {
      const isAsFound = (['severity', 'title', 'body'] as const).every(
        (key) => decision.wording[key] === found[key],
      );
      return isAsFound ? state : { ...state, wording: decision.wording };
    }
  }
}

function requireText(decision: Decision): void {
  if (decision.action === 'dismiss' && decision.reason.trim() === '') {
    throw new AssayError('REASON_MISSING', 'A dismissal needs a reason, since reports list it.', {
      hint: 'Say why the finding does not count.',
    });
  }
  if (decision.action === 'edit' && decision.wording.title.trim() === '') {
    throw new AssayError('TITLE_MISSING', 'A finding needs a title.', {
      hint: 'Write one, or cancel the edit.',
    });
  }
}

/**
 * The reviewer's decisions on the findings of a change's branch. They are matched by place rather than by id:
 * an id changes with its file's name, and can pass to another finding when identical lines are added or removed.
 */
export class Triage {
  readonly #log: TriageLog;
  readonly #pins: Pins;
  readonly #mutes: Mutes;
  readonly #tree: string;
  readonly #followBranch: () => Promise<void>;

  constructor(db: Database, change: Change) {
    this.#log = new TriageLog(db, change);
    this.#pins = new Pins(db, change);
    this.#mutes = new Mutes(db, change);
    this.#tree = change.tip.tree;
    this.#followBranch = () => followBranch(db, change);
  }

  async decide(shown: Finding, decision: Decision, who: string): Promise<TriageStep> {
    requireText(decision);
    const found = asFound(shown);
    const { id, rule, severity, title, cause } = found;
    const [subject = randomUUID(), { accepted, dismissal, wording } = {}] =
      (await this.#match([found])).get(id) ?? [];
    const state: Stored = {
      ...(await maskSecretsIn(applyDecision({ accepted, dismissal, wording }, decision, found, who))),
      pin: (await this.#pins.pin(found)).pin,
      finding: { id, rule, severity, title, cause },
    };
    return this.#log.append('decision', subject, decision.action, state);
  }

  /** A null `reason` reopens the group. */
  async decideGroup({ cause, severity }: Group, reason: string | null, who: string): Promise<TriageStep> {
    if (reason !== null) requireText({ action: 'dismiss', reason });
    await this.#followBranch();
    const state: StoredGroup = {
      group: { cause, severity },
      tree: this.#tree,
      ...(reason !== null && { dismissal: await maskSecretsIn(dismissNow(reason, who)) }),
    };
    return this.#log.append(
      'decision',
      `cause ${cause}`,
      reason === null ? 'reopen-group' : 'dismiss-group',
      state,
    );
  }

  /** By finding id, with mutes as dismissals. `findings` are from a review of this change's code, as they were found. */
  async rulingsOn(findings: readonly Finding[]): Promise<Map<string, FindingState>> {
    const states = new Map([...(await this.#match(findings))].map(([id, [, state]]) => [id, state]));
    const mutes = findings.length > 0 ? this.#mutes.list() : [];
    for (const finding of findings) {
      const mute = mutes.find((one) => isMutedBy(finding, one));
      if (!mute) continue;
      const { path, who, at } = mute;
      const dismissal = { reason: `The rule is muted in ${muteScopeWords(path)}`, who, at, mutedIn: path };
      states.set(finding.id, { wording: states.get(finding.id)?.wording, dismissal });
    }
    return states;
  }

  async #match(findings: readonly Finding[]): Promise<Map<string, Match>> {
    const matches = new Map<string, Match>();
    if (findings.length === 0) return matches;
    await this.#followBranch();
    // Later decisions come later, and win.
    for (const [subject, stored] of this.#log.states<Stored | StoredGroup>('decision')) {
      if ('group' in stored) {
        applyToGroup(stored, findings, matches);
        continue;
      }
      const { place } = await this.#pins.follow(stored.pin);
      const isAnywhere = findStaticRule(stored.finding.rule)?.isOnePerChange;
      const alike = findings.filter(
        (finding) =>
          (isAnywhere ? finding.rule === stored.finding.rule : place && overlap(place, finding)) &&
          isSameFault(stored.finding, finding),
      );
      const match = alike.find(({ id }) => id === stored.finding.id) ?? alike[0];
      if (match) matches.set(match.id, [subject, stored]);
    }
    return matches;
  }
}
