import type { Finding } from '#contract/finding.ts';
import type { DroppedFinding } from '#contract/review-details.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { pathOn } from '../../models/tools/index.ts';
import type { FindingDraft } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import { symbolAround } from '../prepare/static-results.ts';
import type { Material } from '../prepare/material.ts';
import { paragraphs } from '../prompts.ts';
import type { Claim } from '../passes/answers.ts';
import type { Pass } from '../passes/passes.ts';
import { checkedFix } from './fix.ts';
import { holdsWords, locate } from './locate.ts';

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

/** A change can break its callers, and can fall short of a requirements document, without touching either. */
function isWithinReach({ material, config }: ReviewContext, pass: Pass, path: string): boolean {
  if (pass.files.some((file) => file.path === path)) return true;
  if (pass.rule) return false;
  return (
    material.callerPaths.has(path) ||
    [...material.files, ...config.requirements].some((file) => file.path === path)
  );
}

/** The quote check: a claim becomes a finding, on the lines that hold its quote, or is dropped with the reason. */
export async function placeClaim(
  context: ReviewContext,
  submission: Submission,
): Promise<FindingDraft | DroppedFinding> {
  const { material, config, symbols } = context;
  const { claim, pass, source, model, rule = pass.id } = submission;
  const { severity, title, scenario, citation } = claim;
  const reviewers = [pass.id];
  const drop = (reason: DroppedFinding['reason'], why: string): DroppedFinding =>
    dropped({ ...claim, reviewers }, reason, why);

  const located = await locate(
    material.source,
    claim,
    claim.side === 'base' ? ['base', 'tip'] : ['tip', 'base'],
  );
  if (!located)
    return drop('quote-not-found', `The quoted code is not in ${claim.path}, or the file cannot be read.`);
  const { path, side, text, span } = located;
  if (!isWithinReach(context, pass, path)) {
    const why = pass.rule
      ? 'is not a changed file that the rule matches'
      : 'is not in the change, and uses nothing that it changes';
    return drop('outside-change', `${path} ${why}.`);
  }
  const document = config.architecture.find((one) => holdsWords(one.text, citation ?? ''));
  // An agent's findings have no field for a citation.
  if (pass.id === 'architecture' && model !== undefined && !document) {
    return drop('quote-not-found', 'The rule that it cites is in none of the architecture documents.');
  }

  if (scenario.trim() === '')
    return drop('no-scenario', 'It gives no scenario in which anything goes wrong.');

  const [line, endLine] = [span?.line ?? null, span?.endLine ?? null];
  const code = span
    ? splitLines(text)
        .slice(span.line - 1, span.endLine)
        .join('\n')
    : claim.quote;
  const fix = await checkedFix(material.statics.change.tip, symbols, located, claim.replacement);
  return {
    rule,
    source,
    severity,
    path,
    side,
    line,
    endLine,
    title,
    body: paragraphs(claim.body, document && `${document.path} says: "${citation}"`),
    scenario,
    code,
    ...(fix && { fix }),
    reviewers,
    ...(model !== undefined && { model }),
    symbol: await symbolAround(material.statics, {
      path: pathOn(material.source.subject, side, path),
      side,
      line,
    }),
    quote: code,
  };
}
