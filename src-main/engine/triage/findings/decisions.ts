import { randomUUID } from 'node:crypto';
import { AssayError } from '#contract/errors.ts';
import { asFound, rankOf, type Finding, type Wording } from '#contract/finding.ts';
import type { Decision, Dismissal, TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { haveLikeTitles, overlap } from './likeness.ts';
import { Pins, type Pin } from '../pins.ts';
import { TriageLog } from '../triage-log.ts';

/** The result of the reviewer's decisions on one finding. */
export interface FindingState {
  accepted?: true;
  dismissal?: Omit<Dismissal, 'findingId'>;
  wording?: Wording;
}

interface Stored extends FindingState {
  pin: Pin;
  finding: Pick<Finding, 'id' | 'rule' | 'severity' | 'title'>;
}

/** A static rule gives a fault the same title each time, and a model does not. Both findings are on the same lines. */
function isSameFault(then: Stored['finding'], now: Finding): boolean {
  // A decision does not cover the same finding at a higher severity.
  if (rankOf(now) < rankOf(then)) return false;
  if (!now.reviewers) return then.rule === now.rule && (now.line === null || then.title === now.title);
  return haveLikeTitles(then, now) || then.id === now.id;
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
      return { wording, dismissal: { reason: decision.reason.trim(), who, at: new Date().toISOString() } };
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

  constructor(db: Database, change: Change) {
    this.#log = new TriageLog(db, change);
    this.#pins = new Pins(db, change);
  }

  async decide(shown: Finding, decision: Decision, who: string): Promise<TriageStep> {
    requireText(decision);
    const found = asFound(shown);
    const { id, rule, severity, title } = found;
    const [subject, { accepted, dismissal, wording }] = (await this.#match([found])).get(id) ?? [
      randomUUID(),
      {},
    ];
    const state: Stored = {
      ...(await maskSecretsIn(applyDecision({ accepted, dismissal, wording }, decision, found, who))),
      pin: (await this.#pins.pin(found)).pin,
      finding: { id, rule, severity, title },
    };
    return this.#log.append('decision', subject, decision.action, state);
  }

  /** By finding id. `findings` are from a review of this change's code, as they were found. */
  async rulingsOn(findings: readonly Finding[]): Promise<Map<string, FindingState>> {
    return new Map([...(await this.#match(findings))].map(([id, [, state]]) => [id, state]));
  }

  async #match(findings: readonly Finding[]): Promise<Map<string, [subject: string, FindingState]>> {
    const matches = new Map<string, [string, FindingState]>();
    if (findings.length === 0) return matches;
    // Later decisions come later, and win.
    for (const [subject, stored] of this.#log.states<Stored>('decision')) {
      const { place } = await this.#pins.follow(stored.pin);
      if (!place) continue;
      const alike = findings.filter(
        (finding) => overlap(place, finding) && isSameFault(stored.finding, finding),
      );
      const match = alike.find(({ id }) => id === stored.finding.id) ?? alike[0];
      if (match) matches.set(match.id, [subject, stored]);
    }
    return matches;
  }
}
