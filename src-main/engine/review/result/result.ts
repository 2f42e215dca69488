import type { Layer } from '#contract/finding.ts';
import { NO_USAGE } from '#contract/models.ts';
import type { RuleResult } from '#contract/review-details.ts';
import { reviewUsageOf, type Coverage, type ReviewResult, type Verdict } from '#contract/review.ts';
import { listSome } from '#contract/wording.ts';
import type { Rule } from '../../config/index.ts';
import { bySeverityThenPlace } from '../../triage/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import { changedSymbols } from './changed-symbols.ts';
import { ledgerCoverage, staticCoverage } from './coverage.ts';
import type { StaticResults } from '../prepare/static-results.ts';
import { layerResults } from './layers.ts';
import { decide } from './verdict.ts';

/** What a run adds to the static results. */
export interface ModelResults extends Pick<
  ReviewResult,
  | 'scope'
  | 'effort'
  | 'paths'
  | 'runId'
  | 'source'
  | 'model'
  | 'issue'
  | 'findings'
  | 'notes'
  | 'incomplete'
  | 'passes'
  | 'requirements'
  | 'checklists'
  | 'consensus'
  | 'dropped'
  | 'ledger'
  | 'usage'
> {
  rules: readonly Rule[];
  /** Null where the layers do not apply. */
  whyNotRead: ((layer: Layer) => string) | null;
  voted?: Verdict;
}

const NO_MODEL_RESULTS: ModelResults = {
  scope: 'static',
  effort: null,
  runId: null,
  source: 'assay',
  model: null,
  issue: null,
  findings: [],
  notes: [],
  incomplete: [],
  passes: [],
  requirements: [],
  rules: [],
  checklists: [],
  consensus: [],
  dropped: [],
  ledger: [],
  usage: reviewUsageOf(NO_USAGE),
  whyNotRead: null,
};

export function ruleOutcome(
  id: string,
  { passes, findings }: Pick<ModelResults, 'passes' | 'findings'>,
): Pick<RuleResult, 'status' | 'findingIds'> {
  const findingIds = findings
    .filter(({ reviewers }) => reviewers?.includes(`rule:${id}`))
    .map((finding) => finding.id);
  const hasFailed = passes.some((pass) => pass.id === `rule:${id}` && pass.status === 'failed');
  return { status: findingIds.length > 0 ? 'violated' : hasFailed ? 'incomplete' : 'passed', findingIds };
}

/** One sentence for each cause, however many passes it stopped. */
function gapsIn(
  { gates: { gates, scanners }, unreadDocuments }: StaticResults,
  { passes, incomplete, scope }: ModelResults,
): string[] {
  const failed = Map.groupBy(
    passes.filter(({ status }) => status === 'failed'),
    ({ detail }) => detail,
  );
  return [
    ...new Set([
      ...[...failed].map(
        ([cause, stopped]) => `${stopped.map(({ label }) => label).join(', ')} did not finish. ${cause}`,
      ),
      ...incomplete,
      ...(scope === 'full' ? unreadDocuments : []).map(
        (path) => `The change was not checked against ${path}, which is not UTF-8 text of at most 1 MB.`,
      ),
      ...gates
        .filter(({ status }) => status === 'setup-failed')
        .map(({ name, summary }) => `The gate "${name}" could not run. ${summary}`),
      ...gates
        .filter(({ status }) => status === 'inconclusive')
        .map(({ name, summary }) => `The gate "${name}" is inconclusive. ${summary}`),
      ...scanners
        .filter(({ status }) => status === 'failed' || status === 'setup-failed')
        .map(({ name, summary }) => `The scanner "${name}" gave no complete result. ${summary}`),
    ]),
  ];
}

/** The result and its verdict. Nothing in `added` can take a static finding or a gate out of it. */
export function resultOf(statics: StaticResults, added: Partial<ModelResults>): Promise<ReviewResult> {
  const modelResults = { ...NO_MODEL_RESULTS, ...added };
  const { whyNotRead, voted, ...rest } = modelResults;
  const { change, gates } = statics;
  const { branch, baseRef, base, head, uncommitted } = change.range;
  const coverage =
    modelResults.scope === 'static' ? staticCoverage(statics) : ledgerCoverage(statics, modelResults.ledger);
  const { unchecked, withheldRequirements }: Partial<Coverage> =
    modelResults.scope === 'full' ? coverage : {};
  const withheld =
    modelResults.scope === 'full' ? [...statics.withheldRequirements, ...statics.withheldConventions] : [];
  const grounds = {
    branch,
    baseRef,
    base,
    tip: uncommitted ? null : head,
    commits: change.commits.length,
    files: change.files.map(({ path, oldPath, status, additions, deletions }) => ({
      path,
      oldPath,
      status,
      kind: statics.kinds.get(path),
      additions,
      deletions,
    })),
    dependencies: statics.dependencies,
    symbols: changedSymbols(statics.structure),
    ...rest,
    findings: [...statics.findings, ...modelResults.findings].sort(bySeverityThenPlace),
    dismissed: [],
    comments: [],
    decision: null,
    finished: null,
    coverage,
    notes: [
      ...modelResults.notes,
      ...statics.notes,
      ...gates.notes,
      ...(unchecked ? [`Check ${listSome(unchecked)} yourself before merging: no model or rule did.`] : []),
      ...(withheld.length > 0
        ? [`Check the change against ${listSome(withheld)} yourself: no model may be sent an excluded file.`]
        : []),
    ],
    ...(statics.typesUnchecked && { typesUnchecked: statics.typesUnchecked }),
    incomplete: gapsIn(statics, modelResults),
    rules: modelResults.rules.map(({ id, name, marker, files }) => ({
      id,
      name,
      marker,
      files,
      ...ruleOutcome(id, modelResults),
    })),
    gates: gates.gates,
    scanners: gates.scanners,
    testCoverage: gates.coverage,
  };
  const layers = whyNotRead
    ? layerResults(grounds, (layer) =>
        layer === 'requirements' && withheldRequirements
          ? 'The requirements are in an excluded file, which no model may be sent.'
          : whyNotRead(layer),
      )
    : [];
  // Findings and signatures quote the code, and every report is made from this result.
  return maskSecretsIn<ReviewResult>({
    version: 1,
    ...decide({ version: 1, ...grounds, layers }, voted),
    ...grounds,
    layers,
  });
}
