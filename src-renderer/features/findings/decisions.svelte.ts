import { SvelteMap } from 'svelte/reactivity';
import { problemOf, type Problem } from '#contract/errors.ts';
import { asFound, type Finding } from '#contract/finding.ts';
import type { Decision } from '#contract/triage.ts';
import { client, Persisted } from '../../client/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { getTriage } from './triage.svelte.ts';

/** A decision that needs text from the reviewer. */
export type Form = Extract<Decision, { action: 'dismiss' | 'edit' }>;

/** The reviewer's decisions on findings. Forms are saved as they are typed in, for each branch. */
export class Decisions {
  /** Why a finding's form could not be sent. */
  readonly problems = new SvelteMap<string, Problem>();
  readonly #triage = getTriage();
  readonly #forms = new Persisted<Record<string, Form> | null>(`findings.forms:${getWorkspace().key}`, null);
  readonly #ondismissed: (finding: Finding) => void;
  #isSending = false;

  constructor(ondismissed: (finding: Finding) => void) {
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
  begin(finding: Finding, action: Form['action']): void {
    const { id, severity, title, body } = finding;
    const form: Form =
      action === 'edit' ? { action, wording: { severity, title, body } } : { action, reason: '' };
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
      await this.#decide(finding, form);
      this.cancel(finding);
      if (form.action === 'dismiss') this.#ondismissed(finding);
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

  reopen(finding: Finding): Promise<void> {
    return this.#decide(finding, { action: 'reopen' });
  }

  #decide(finding: Finding, decision: Decision): Promise<void> {
    return this.#triage.take(
      () => client.triage.decide({ target: this.#triage.target, finding, decision }),
      finding,
    );
  }
}
