import type { SubmittedFinding } from '#contract/agent-review.ts';
import { isRequired, type Finding } from '#contract/finding.ts';
import { SUBJECTS, type DroppedFinding } from '#contract/review-details.ts';
import type { FindingDraft } from '../../change/index.ts';
import { haveLikeTitles, identifyFindings } from '../../triage/index.ts';
import type { Claim } from '../passes/answers.ts';
import type { Pass } from '../passes/passes.ts';
import type { ReviewContext, Submission } from '../verify/place-claim.ts';
import { placeAndMerge } from '../verify/verify.ts';

function claimOf({ reviewer, alsoAt = [], ...finding }: SubmittedFinding): Claim {
  return {
    ...finding,
    side: finding.side ?? 'tip',
    line: finding.line ?? null,
    replacement: finding.replacement ?? null,
    citation: finding.citation ?? null,
    preExisting: finding.preExisting ?? null,
    alsoAt: alsoAt.map((place) => ({ ...place, line: place.line ?? null })),
    reviewer: SUBJECTS.find((subject) => subject === reviewer) ?? null,
  };
}

/** What an outside agent has submitted, after the quote check. */
export class AgentFindings {
  readonly #context: ReviewContext;
  readonly #source: string;
  readonly #drafts: FindingDraft[] = [];
  readonly #dropped: DroppedFinding[] = [];
  readonly #submissions: Submission[] = [];

  constructor(context: ReviewContext, source: string) {
    this.#context = context;
    this.#source = source;
  }

  get standing(): Finding[] {
    return identifyFindings(this.#drafts);
  }

  /** Whether a pass was the first to report a warning or a critical finding. */
  foundFaults({ id }: Pass): boolean {
    return this.#drafts.some((draft) => isRequired(draft) && draft.reviewers?.[0] === id);
  }

  async add(
    findings: readonly { finding: SubmittedFinding; pass: Pass }[],
  ): Promise<{ accepted: Finding[]; rejected: DroppedFinding[] }> {
    const submissions = findings.map(({ finding, pass }) => ({
      claim: claimOf(finding),
      pass,
      source: this.#source,
    }));
    this.#submissions.push(...submissions);
    const { kept, dropped } = await this.#place(submissions.map((one) => ({ ...one, canBeCorrected: true })));
    this.#dropped.push(...dropped);
    const isNew = ({ path, line, title }: Finding): boolean =>
      kept.some((draft) => draft.path === path && draft.line === line && draft.title === title);
    return { accepted: this.standing.filter(isNew), rejected: dropped };
  }

  /** A critical finding that was sent back and never corrected is kept as it is. */
  async close(): Promise<{ findings: Finding[]; dropped: DroppedFinding[] }> {
    const wasSentBack = ({ reason }: DroppedFinding): boolean =>
      reason === 'quote-not-found' || reason === 'no-scenario';
    const isOpen = (one: DroppedFinding): boolean =>
      !wasSentBack(one) || !this.#drafts.some((draft) => haveLikeTitles(draft, one));
    const open = this.#dropped.filter((one) => wasSentBack(one) && isOpen(one));
    await this.#place(
      this.#submissions.filter(
        ({ claim }) => claim.severity === 'critical' && open.some(({ title }) => title === claim.title),
      ),
    );
    return { findings: this.standing, dropped: this.#dropped.filter(isOpen) };
  }

  async #place(submissions: readonly Submission[]): ReturnType<typeof placeAndMerge> {
    const placed = await placeAndMerge(this.#context, submissions, [
      ...this.#context.material.statics.findings,
      ...this.#drafts,
    ]);
    this.#drafts.push(...placed.kept);
    return placed;
  }
}
