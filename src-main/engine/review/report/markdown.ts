import { costLabel, describeUsage } from '#contract/amounts.ts';
import { finishedWords } from '#contract/comment.ts';
import { groupByCause, groupDismissed, morePlacesWords } from '#contract/finding-groups.ts';
import { isAside, isRequired, LAYERS, type Layer } from '#contract/finding.ts';
import { hasGaps, requiredFixes, stricterVote } from '#contract/review-outcome.ts';
import {
  ASIDE_HEADING,
  LAYER_NAMES,
  readinessWords,
  scopeWords,
  statusWords,
  verdictSummary,
} from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count, shortId } from '#contract/wording.ts';
import { findStaticRule } from '../../code/rules/index.ts';
import {
  checklistBlocks,
  commentBlocks,
  commentItem,
  consensusBlocks,
  coverageBlocks,
  dismissedItem,
  droppedItem,
  findingBlocks,
  gateBlocks,
  placeCode,
  requirementItem,
  scannerBlocks,
  unreadItems,
} from './markdown-parts.ts';
import { code, collapsed, inline, list, ownMarkdown } from './markdown-syntax.ts';

/** Paragraphs of Markdown. Empty ones are left out. */
type Blocks = string[];

/** What the person decided and still wants, which comes before anything that Assay worked out. */
function leadBlocks({ comments = [], finished }: ReviewResult): Blocks {
  return [
    ...(finished
      ? [`**${inline(finishedWords(finished))}.**`, finished.note && ownMarkdown(finished.note)]
      : []),
    ...(comments.length > 0
      ? [`**${count(comments.length, 'open comment')}:**`, list(comments.map(commentItem))]
      : []),
  ];
}

function verdictBlocks(result: ReviewResult): Blocks {
  const { branch, baseRef, base, tip, commits, files, verdict } = result;
  const at = (commit: string | null, otherwise: string): string => (commit ? shortId(commit) : otherwise);
  return [
    `**${verdict}**${inline(verdictSummary(result)).slice(verdict.length)}`,
    readinessWords(result),
    list([
      `Change: ${code(branch)} (${at(tip, 'working tree')}) against ${code(baseRef)} (${at(base, 'empty tree')})`,
      files.length === 0
        ? 'No changes in this range, so there is nothing to review.'
        : `Size: ${count(commits, 'commit')}, ${count(files.length, 'file')}`,
      `Scope: ${inline(scopeWords(result))}`,
      ...result.notes.map((note) => `Note: ${inline(note)}`),
    ]),
  ];
}

function requiredFixBlocks(result: ReviewResult): Blocks {
  const { findings, gates } = requiredFixes(result);
  const vote = stricterVote(result);
  const { comments = [], finished } = result;
  const isListed = (findingId?: string): boolean => findings.some(({ id }) => id === findingId);
  const items = list([
    ...(finished?.decision === 'request-changes' ? [`[ ] **${inline(finishedWords(finished))}**`] : []),
    ...comments
      .filter((one) => isRequired(one) && !isListed(one.findingId))
      .map((one) => `[ ] ${commentItem(one)}`),
    ...gates.map(({ name, summary }) => `[ ] **Gate** ${code(name)}: ${inline(summary)}`),
    ...groupByCause(findings).map((group) => {
      const [first] = group;
      return `[ ] **${first.severity}** ${placeCode(first)}${morePlacesWords(group)}: ${inline(first.title)}`;
    }),
    ...(vote === undefined ? [] : [`[ ] **Final vote**: ${inline(vote)}`]),
  ]);
  if (hasGaps(result))
    return [items, 'Not everything could be checked, so fixes may be missing from this list.'];
  return [items || (result.scope === 'full' ? 'None.' : `None found (${inline(scopeWords(result))}).`)];
}

/** A static review has no layers, so its findings go where they would belong. */
function layerBlocks(result: ReviewResult, layer: Layer): Blocks {
  const assessed = result.layers.find((other) => other.layer === layer);
  const findings = result.findings.filter(({ id, rule }) => {
    const home = result.layers.find(({ findingIds }) => findingIds.includes(id))?.layer;
    return (home ?? findStaticRule(rule)?.layer ?? 'quality') === layer;
  });
  const aside = findings.filter(isAside);
  return [
    assessed
      ? `Status: **${statusWords(assessed.status)}**. ${inline(assessed.summary)}`
      : `Status: **not assessed** by a model (${inline(scopeWords(result))}).`,
    layer === 'requirements' ? list(result.requirements.map(requirementItem)) : '',
    ...groupByCause(findings.filter((finding) => !isAside(finding))).flatMap(findingBlocks),
    aside.length > 0
      ? collapsed(
          `${ASIDE_HEADING} (${aside.length})`,
          groupByCause(aside).flatMap(findingBlocks).filter(Boolean).join('\n\n'),
        )
      : '',
  ];
}

function gateSection({ gates, scanners, testCoverage }: ReviewResult): Blocks {
  return [
    ...(gates.length > 0 ? gates.flatMap(gateBlocks) : ['No gates were run.']),
    ...scanners.flatMap(scannerBlocks),
    ...(testCoverage ? coverageBlocks(testCoverage) : ['No test coverage report was read.']),
  ];
}

function checklistSection({ rules, checklists }: ReviewResult): Blocks {
  return [
    list(
      rules.map(
        ({ name, status, files }) => `**${status}**: rule ${code(name)}, on ${count(files.length, 'file')}`,
      ),
    ),
    ...(checklists.length > 0 ? checklists.flatMap(checklistBlocks) : ['No checklist was assessed.']),
  ];
}

function unreviewedBlocks(result: ReviewResult): Blocks {
  const { coverage, incomplete, ledger, scope } = result;
  return [
    `${coverage.reviewed} of ${count(coverage.hunks, 'hunk')} checked.`,
    scope === 'static' ? 'No model read the change: static checks only.' : '',
    list([
      ...incomplete.map((reason) => `**failed**: ${inline(reason)}`),
      ...coverage.skipped.map(({ kind, path, reason }) => `**${kind}** ${code(path)}: ${inline(reason)}`),
      ...unreadItems(ledger),
    ]),
  ];
}

function usageBlocks({ model, usage }: ReviewResult): Blocks {
  if (model === null) return ['Assay called no model.'];
  return [
    list([
      `Model: ${code(model)}`,
      describeUsage(usage),
      `Cost: ${usage.costUsd === null ? 'unknown' : costLabel(usage.costUsd)}`,
    ]),
  ];
}

/** Programs rely on these headings: every report has them all, in this order. */
function sections(result: ReviewResult): [string, Blocks][] {
  const { consensus, dropped, dismissed, comments = [] } = result;
  return [
    ['Verdict', verdictBlocks(result)],
    [
      'Required fixes',
      [
        ...requiredFixBlocks(result),
        ...(dismissed.length > 0
          ? ['Dismissed, and not counted:', list(groupDismissed(dismissed).map(dismissedItem))]
          : []),
        ...(comments.length > 0 ? ['### Comments', ...comments.flatMap(commentBlocks)] : []),
      ],
    ],
    ...LAYERS.map((layer): [string, Blocks] => [LAYER_NAMES[layer], layerBlocks(result, layer)]),
    ['Gates and coverage', gateSection(result)],
    ['Checklists', checklistSection(result)],
    [
      'Consensus log',
      [
        ...(consensus.length > 0 ? consensus.flatMap(consensusBlocks) : ['No vote was taken.']),
        ...(dropped.length > 0 ? ['Dropped after checking:', list(dropped.map(droppedItem))] : []),
      ],
    ],
    ['What was not reviewed', unreviewedBlocks(result)],
    ['Usage', usageBlocks(result)],
  ];
}

export function formatMarkdown(result: ReviewResult): string {
  const body = sections(result).flatMap(([heading, blocks]) => [`## ${heading}`, ...blocks]);
  return [`# Review of ${code(result.issue ?? result.branch)}`, ...leadBlocks(result), ...body]
    .filter(Boolean)
    .join('\n\n');
}
