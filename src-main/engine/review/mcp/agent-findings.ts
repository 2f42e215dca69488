import type { SubmittedFinding } from '#contract/agent-review.ts';
import { isRequired, type Finding } from '#contract/finding.ts';
import { SUBJECTS, type DroppedFinding } from '#contract/review-details.ts';
import type { FindingDraft } from '../../change/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import type { Claim } from '../passes/answers.ts';
import { matchCorrections } from '../passes/corrections.ts';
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

const isCorrectable = ({ reason }: DroppedFinding): boolean =>
  reason === 'quote-not-found' || reason === 'no-scenario';

const isSameClaim = (a: Pick<Claim, 'path' | 'title'>, b: Pick<Claim, 'path' | 'title'>): boolean =>
  a.path === b.path && a.title === b.title;

/** What an outside agent has submitted, after the quote check. */
export class AgentFindings {
  readonly #context: ReviewContext;
  readonly #source: string;
  readonly #drafts: FindingDraft[] = [];
  readonly #dropped: DroppedFinding[] = [];
  /** Rejected for a reason that the agent can mend, and not yet corrected. */
  #sentBack: DroppedFinding[] = [];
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
    const { admitted, kept, dropped } = await this.#place(
      submissions.map((one) => ({ ...one, canBeCorrected: true })),
    );
    // Only a later call corrects a claim. One that is sent back a second time replaces the first.
    const corrections = matchCorrections(this.#sentBack, admitted);
    const sentBack = dropped.filter(isCorrectable);
    this.#sentBack = [
      ...this.#sentBack.filter(
        (old) => !corrections.has(old) && !sentBack.some((again) => isSameClaim(old, again)),
      ),
      ...sentBack,
    ];
    this.#dropped.push(...dropped.filter((one) => !isCorrectable(one)));
    const isNew = ({ path, line, title }: Finding): boolean =>
      kept.some((draft) => draft.path === path && draft.line === line && draft.title === title);
    return { accepted: this.standing.filter(isNew), rejected: dropped };
  }

  /** A critical finding that was sent back and never corrected is kept as it is. */
  async close(): Promise<{ findings: Finding[]; dropped: DroppedFinding[] }> {
    const isCritical = ({ severity }: DroppedFinding): boolean => severity === 'critical';
    const { dropped } = await this.#place(
      this.#sentBack
        .filter(isCritical)
        .flatMap(
          (one) =>
            this.#submissions.findLast(
              ({ claim }) => claim.severity === 'critical' && isSameClaim(claim, one),
            ) ?? [],
        ),
    );
    return {
      findings: this.standing,
      dropped: [...this.#dropped, ...this.#sentBack.filter((one) => !isCritical(one)), ...dropped],
    };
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
