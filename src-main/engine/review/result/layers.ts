import { isRequired, LAYERS, type Finding, type Layer } from '#contract/finding.ts';
import type { GateResult } from '#contract/gates.ts';
import type { LayerResult } from '#contract/review-details.ts';
import { coverageWords, tallyFindings } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count } from '#contract/wording.ts';
import { findStaticRule } from '../../code/rules/index.ts';

type Grounds = Pick<
  ReviewResult,
  'model' | 'findings' | 'passes' | 'requirements' | 'coverage' | 'testCoverage' | 'gates'
>;

export const NOTHING_TO_GO_ON: Record<Layer, string> = {
  requirements: 'No requirements were found. Name them with --issue or --requirements.',
  architecture: 'No ADR, architecture document or convention file governs the changed files.',
  quality: 'The change has no file for a reviewer to read.',
  testing: 'The change has no code to test.',
  security: 'The change has no file for a reviewer to read.',
};

const tally = (findings: readonly Finding[]): string => `${tallyFindings(findings) || 'No findings'}.`;

/** A gate is taken for tests unless its name says that it lints, checks types or builds. */
function layerOfGate({ name }: GateResult): Layer {
  return /lint|type|format|fmt|build|vet|clippy|ruff|mypy|style/i.test(name) && !/test/i.test(name)
    ? 'quality'
    : 'testing';
}

function measure(layer: Layer, { requirements, testCoverage }: Grounds): string {
  if (layer === 'requirements' && requirements.length > 0) {
    return `${requirements.filter(({ status }) => status === 'met').length} of ${count(requirements.length, 'requirement')} met.`;
  }
  return layer === 'testing' && testCoverage ? coverageWords(testCoverage) : '';
}

/** `whyNotRead` explains a layer that no pass read. Its static findings still count. */
export function layerResults(grounds: Grounds, whyNotRead: (layer: Layer) => string): LayerResult[] {
  const layerOf = ({ rule, reviewers }: Finding): Layer =>
    LAYERS.find((layer) => layer === rule) ??
    grounds.passes.find(({ id }) => id === reviewers?.[0])?.layer ??
    findStaticRule(rule)?.layer ??
    'quality';
  return LAYERS.map((layer) => {
    const findings = grounds.findings.filter((finding) => layerOf(finding) === layer);
    const passes = grounds.passes.filter((pass) => pass.layer === layer);
    const failed = passes.find(({ status }) => status === 'failed');
    if (
      layer === 'requirements' &&
      passes.length > 0 &&
      !failed &&
      grounds.model &&
      !grounds.requirements.length
    ) {
      return {
        layer,
        status: 'not-assessed',
        summary: 'No requirement was found in the documents.',
        findingIds: [],
      };
    }
    const hasGaps = layer === 'quality' && grounds.coverage.skipped.some(({ kind }) => kind === 'failed');
    const gap = failed
      ? `${failed.label} did not finish. ${failed.detail}`
      : hasGaps && 'Some files were not checked.';
    // A fault that two layers report is listed under the first. The second has not passed either.
    const listedElsewhere = grounds.findings.filter(
      (finding) =>
        isRequired(finding) &&
        !findings.includes(finding) &&
        passes.some(({ id }) => id === layer && finding.reviewers?.includes(id)),
    );
    const has = (severity: string): boolean =>
      [...findings, ...listedElsewhere].some((finding) => finding.severity === severity);
    // A requirement that was called met, with no code to show it, is a question.
    const hasOpenRequirement = layer === 'requirements' && has('question');

    const unseen = failed ? undefined : passes.find(({ hunksUnseen }) => hunksUnseen);
    const gates = grounds.gates.filter((gate) => layerOfGate(gate) === layer);
    const failedGates = gates.filter((gate) => gate.status === 'failed');
    const brokenGate = gates.find((gate) => gate.status === 'setup-failed' || gate.status === 'inconclusive');
    // A gate that ended well and still counts as not run is one that ran no test.
    const emptyGate = gates.find((gate) => gate.status === 'not-run' && gate.exitCode === 0);

    let status: LayerResult['status'] =
      passes.length > 0 && !unseen && !emptyGate && !hasOpenRequirement ? 'passed' : 'not-assessed';
    if (has('warning')) status = 'warnings';
    if (gap || brokenGate) status = 'incomplete';
    if (has('critical') || failedGates.length > 0) status = 'failed';
    const isSilent = findings.length === 0 && status !== 'passed';
    const sentences = [
      passes.length === 0 && whyNotRead(layer),
      gap,
      unseen &&
        `Its reviewer did not read ${count(unseen.hunksUnseen ?? 0, 'hunk')} of the code that concerns it.`,
      ...failedGates.map(({ name }) => `The gate "${name}" failed.`),
      brokenGate && `The gate "${brokenGate.name}" gave no result.`,
      emptyGate && `The gate "${emptyGate.name}" ran no test.`,
      measure(layer, grounds),
      !isSilent && tally(findings),
      listedElsewhere.length > 0 &&
        `Another layer lists ${count(listedElsewhere.length, 'finding')} that its reviewer also reported.`,
    ];
    return {
      layer,
      status,
      summary: sentences.filter(Boolean).join(' '),
      findingIds: findings.map(({ id }) => id),
    };
  });
}

/** The layers as they would be with these findings. The reason why a layer was not read is kept. */
export function relayered(result: ReviewResult, findings: Finding[]): LayerResult[] {
  if (result.layers.length === 0) return [];
  const withoutReasons = layerResults(result, () => '');
  // The reason is not stored on its own: it is the start of the summary.
  return layerResults({ ...result, findings }, (layer) => {
    const at = LAYERS.indexOf(layer);
    const summary = result.layers[at]?.summary ?? '';
    const rest = withoutReasons[at]?.summary ?? '';
    // An earlier version may have worded the rest differently. Then only the first sentence is kept.
    return summary.endsWith(rest)
      ? summary.slice(0, summary.length - rest.length).trim()
      : summary.replace(/(?<=\.) .*/s, '');
  });
}
