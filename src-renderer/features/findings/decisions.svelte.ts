import { SvelteMap } from 'svelte/reactivity';
import { problemOf, type Problem } from '#contract/errors.ts';
import type { FindingGroup } from '#contract/finding-groups.ts';
import { asFound, rankOf, type DismissedFinding, type Finding } from '#contract/finding.ts';
import type { Decision, MuteScope } from '#contract/triage.ts';
import { client, Persisted } from '../../client/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { getTriage } from './triage.svelte.ts';

/** A decision that needs text from the reviewer. */
export type Form = Extract<Decision, { action: 'dismiss' | 'edit' }> & {
  /** A dismissal is for every finding with the same cause. */
  wholeGroup?: boolean;
};

/** The reviewer's decisions on findings. Forms are saved as they are typed in, for each branch. */
export class Decisions {
  /** Why a finding's form could not be sent. */
  readonly problems = new SvelteMap<string, Problem>();
  readonly #triage = getTriage();
  readonly #forms = new Persisted<Record<string, Form> | null>(`findings.forms:${getWorkspace().key}`, null);
  readonly #findGroup: (finding: Finding) => FindingGroup;
  readonly #ondismissed: (findings: readonly Finding[]) => void;
  #isSending = false;

  constructor(
    findGroup: (finding: Finding) => FindingGroup,
    ondismissed: (findings: readonly Finding[]) => void,
  ) {
    this.#findGroup = findGroup;
    this.#ondismissed = ondismissed;
  }

  formOf({ id }: Finding): Form | undefined {
    return this.#forms.value?.[id];
  }

  setForm({ id }: Finding, form: Form | undefined): void {
    const others = Object.entries(this.#forms.value ?? {}).filter(([key]) => key !== id);
    const all = form ? [...others, [id, form] as const] : others;
    this.#forms.value = all.length > 0 ? Object.fromEntries(all) : null;
    this.problems.delete(id);
  }

  /** A form that is open already keeps its text, and gets the focus. */
  begin(finding: Finding, action: Form['action'], wholeGroup = false): void {
    const { id, severity, title, body } = finding;
    const form: Form =
      action === 'edit' ? { action, wording: { severity, title, body } } : { action, reason: '', wholeGroup };
    if (!this.formOf(finding)) this.setForm(finding, form);
    this.#triage.focusId = id;
  }

  cancel(finding: Finding): void {
    this.setForm(finding, undefined);
    this.#triage.focusCode();
  }

  async submit(finding: Finding, form: Form): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      const group: FindingGroup = form.wholeGroup ? this.#findGroup(finding) : [finding];
      if (form.action === 'dismiss' && group.length > 1) await this.#decideGroup(group, form.reason);
      else await this.#decide(finding, form);
      this.cancel(finding);
      if (form.action === 'dismiss') this.#ondismissed(group);
    } catch (error) {
      this.problems.set(finding.id, problemOf(error));
    }
    this.#isSending = false;
  }

  restoreWording(finding: Finding): Promise<void> {
    const { severity, title, body } = asFound(finding);
    return this.submit(finding, { action: 'edit', wording: { severity, title, body } });
  }

  toggleAccepted(finding: Finding): Promise<void> {
    return this.#decide(finding, { action: finding.accepted ? 'reopen' : 'accept' });
  }

  /** A muted finding comes back only when its mute is lifted. */
  reopen(finding: Finding | DismissedFinding): Promise<void> {
    const path = 'reason' in finding ? finding.mutedIn : undefined;
    return path === undefined
      ? this.#decide(finding, { action: 'reopen' })
      : this.unmute({ rule: finding.rule, path });
  }

  reopenGroup(finding: Finding): Promise<void> {
    return this.#decideGroup(this.#findGroup(finding), null);
  }

  mute({ rule, path }: MuteScope): Promise<void> {
    return this.#triage.take(() => client.triage.mute({ target: this.#triage.target, rule, path }));
  }

  unmute({ rule, path }: MuteScope): Promise<void> {
    return this.#triage.take(() => client.triage.unmute({ target: this.#triage.target, rule, path }));
  }

  #decideGroup(group: FindingGroup, reason: string | null): Promise<void> {
    // The engine compares severities as they were found, whatever the reviewer has edited since.
    const { cause = '', severity } = group.map(asFound).reduce((a, b) => (rankOf(b) < rankOf(a) ? b : a));
    return this.#triage.take(() =>
      client.triage.decideGroup({ target: this.#triage.target, cause, severity, reason }),
    );
  }

  #decide(finding: Finding, decision: Decision): Promise<void> {
    return this.#triage.take(
      () => client.triage.decide({ target: this.#triage.target, finding, decision }),
      finding,
    );
  }
}
