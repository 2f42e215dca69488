import type { Finding } from '#contract/finding.ts';
import type { DroppedFinding } from '#contract/review-details.ts';
import { placeOf } from '#contract/review-wording.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { fenced, pathOn } from '../../models/tools/index.ts';
import type { FindingDraft } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { symbolAround } from '../prepare/static-results.ts';
import type { Material } from '../prepare/material.ts';
import { paragraphs } from '../prompts.ts';
import { lacksScenario, type Claim } from '../passes/answers.ts';
import type { Pass } from '../passes/passes.ts';
import { checkedFix } from './fix.ts';
import { findCitedDocument, locateClaim } from '../passes/locate.ts';
import { standsAtBase } from './proof.ts';

export interface ReviewContext {
  material: Material;
  config: ReviewConfig;
  symbols: Symbols;
}

/** A claim, and who made it. */
export interface Submission {
  claim: Claim;
  pass: Pass;
  source: string;
  model?: string;
  /** By default the pass's id. */
  rule?: string;
  /** Its author is told of a rejection, and can submit it again. */
  canBeCorrected?: boolean;
}

type Droppable = Pick<Finding, 'severity' | 'path' | 'side' | 'line' | 'title' | 'body' | 'reviewers'>;

export function dropped(
  finding: Droppable,
  reason: DroppedFinding['reason'],
  explanation: string,
): DroppedFinding {
  const { severity, path, side, line, title, body, reviewers } = finding;
  return { reason, explanation, reviewer: reviewers?.[0] ?? '', severity, path, side, line, title, body };
}

/** A team's own rule or checklist says how much a breach matters, so its findings are never set aside. */
export const isTeamRule = (
  { rule, reviewers = [] }: Pick<Finding, 'rule' | 'reviewers'>,
  config: ReviewConfig,
): boolean =>
  reviewers.some((id) => id.startsWith('rule:')) ||
  config.checklists.some(
    ({ path, criteria }) => path !== null && criteria.some(({ id }) => rule === `checklist:${id}`),
  );

async function otherPlaces(
  { source }: Material,
  { alsoAt }: Claim,
  own: { path: string; line: number | null },
): Promise<NonNullable<Finding['alsoAt']>> {
  const found = await Promise.all(
    (alsoAt ?? []).map((cited) => locateClaim(source, { ...cited, side: 'tip' })),
  );
  const places = found.flatMap((place) =>
    place?.span ? { path: place.path, side: place.side, line: place.span.line } : [],
  );
  return [...new Map(places.map((place) => [placeOf(place), place])).values()].filter(
    (place) => placeOf(place) !== placeOf(own),
  );
}

/** What a finding takes from its claim unchanged. */
function wordingOf({
  claim,
  pass,
  source,
  model,
  rule,
}: Submission): Pick<
  FindingDraft,
  'rule' | 'source' | 'severity' | 'title' | 'body' | 'scenario' | 'reviewers' | 'model'
> {
  const { severity, title, body, scenario, reviewer } = claim;
  return {
    rule: rule ?? (pass.isGeneral ? (reviewer ?? 'correctness') : pass.id),
    source,
    severity,
    title,
    body,
    ...(scenario.trim() !== '' && { scenario }),
    reviewers: [pass.id],
    ...(model !== undefined && { model }),
  };
}

/** On the file that it names, or if the change has no such file, on the first that the pass read. */
function unplacedFinding({ material }: ReviewContext, submission: Submission): FindingDraft {
  const { claim, pass } = submission;
  const path = material.source.changedFile(claim.path)?.path ?? pass.files[0]?.path ?? claim.path;
  return {
    ...wordingOf(submission),
    body: paragraphs(
      claim.body,
      `It quotes this from ${claim.path}, where Assay did not find it:`,
      fenced(claim.quote),
    ),
    path,
    side: 'tip',
    line: null,
    endLine: null,
    unplaced: true,
    symbol: '',
    quote: claim.quote,
  };
}

/**
 * The quote check: a claim becomes a finding on the lines that hold its quote, or is dropped with the reason.
 * A critical one whose quote is not found is kept, unplaced, unless its author can still correct it.
 */
export async function placeClaim(
  context: ReviewContext,
  submission: Submission,
): Promise<FindingDraft | DroppedFinding> {
  const { material, config, symbols } = context;
  const { claim, pass, model, canBeCorrected } = submission;
  const drop = (reason: DroppedFinding['reason'], why: string): DroppedFinding =>
    dropped({ ...claim, reviewers: [pass.id] }, reason, why);

  const located = await locateClaim(material.source, claim);
  if (!located && claim.severity === 'critical' && !canBeCorrected)
    return unplacedFinding(context, submission);
  if (!located)
    return drop('quote-not-found', `The quoted code is not in ${claim.path}, or the file cannot be read.`);
  const { path, side, text, span } = located;
  if (pass.rule && !pass.files.some((file) => file.path === path))
    return drop('outside-change', `${path} is not a changed file that the rule matches.`);
  if (canBeCorrected && lacksScenario(claim))
    return drop('no-scenario', 'It gives no scenario in which anything goes wrong.');
  const document = findCitedDocument(config, claim);
  // An outside agent need not give a citation, and a critical fault is one whatever the documents say.
  if (pass.id === 'architecture' && model !== undefined && !document && claim.severity !== 'critical')
    return drop('quote-not-found', 'The rule that it cites is in none of the architecture documents.');

  const [line, endLine] = [span?.line ?? null, span?.endLine ?? null];
  const code = span
    ? splitLines(text)
        .slice(span.line - 1, span.endLine)
        .join('\n')
    : claim.quote;
  const fix = await checkedFix(material.statics.change.tip, symbols, located, claim.replacement);
  const alsoAt = await otherPlaces(material, claim, { path, line });
  const draft: FindingDraft = {
    ...wordingOf(submission),
    body: paragraphs(claim.body, document && `${document.path} says: "${claim.citation}"`),
    path,
    side,
    line,
    endLine,
    code,
    ...(fix && { fix }),
    ...(alsoAt.length > 0 && { alsoAt }),
    symbol: await symbolAround(material.statics, {
      path: pathOn(material.source.subject, side, path),
      side,
      line,
    }),
    quote: code,
  };
  if (isTeamRule(draft, config)) return draft;
  if (claim.preExisting && standsAtBase(material.source, draft))
    return { ...draft, severity: 'suggestion', aside: 'pre-existing' };
  return draft.severity === 'suggestion' ? { ...draft, aside: 'minor' } : draft;
}
