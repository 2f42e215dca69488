import type { Side } from '#contract/change.ts';
import {
  agentNameOf,
  atPresentLines,
  isOwnComment,
  replierWords,
  type Comment,
  type Reply,
} from '#contract/comment.ts';
import { differenceWords, morePlacesWords, type FindingGroup } from '#contract/finding-groups.ts';
import type { DismissedFinding, Finding } from '#contract/finding.ts';
import type { CommandOutcome, CoverageSummary, GateResult, ScannerResult } from '#contract/gates.ts';
import type {
  ChecklistResult,
  ConsensusRecord,
  DroppedFinding,
  Evidence,
  LedgerEntry,
  RequirementResult,
} from '#contract/review-details.ts';
import { dissents } from '#contract/review-outcome.ts';
import {
  coverageWords,
  gateStatusWords,
  lineRuns,
  placeOf,
  rangeOf,
  sourceWords,
  standingWords,
  statusWords,
  triageWords,
} from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';
import { code, inline, list, ownMarkdown, prose, verbatim } from './markdown-syntax.ts';

export function placeCode(place: { path: string; line: number | null; side: Side }): string {
  return code(placeOf(place)) + (place.side === 'base' ? ' (at the base)' : '');
}

export function rangeCode(finding: Finding): string {
  return code(rangeOf(finding)) + (finding.side === 'base' ? ' (at the base)' : '');
}

/** An agent's text keeps no markup, as a model's does not. */
export function replyBlocks(reply: Reply): string[] {
  return [
    `Reply from ${inline(replierWords(reply))}:`,
    agentNameOf(reply) === null ? ownMarkdown(reply.body) : prose(reply.body),
  ];
}

const LONGEST_GIST = 160;

/** One line, for a list. */
export function commentItem(comment: Comment): string {
  const text = (comment.title || comment.body || 'A suggested change').replace(/\s+/g, ' ');
  const gist = text.length > LONGEST_GIST ? `${text.slice(0, LONGEST_GIST).toWellFormed()}…` : text;
  return `**${comment.severity}** ${rangeCode(atPresentLines(comment))}: ${inline(gist)} (${inline(sourceWords(comment))})`;
}

export function commentBlocks(comment: Comment): string[] {
  const { severity, title, body, outdated, changed, suggestion, replies } = comment;
  const about = inline(sourceWords(comment)) + (outdated ? ', outdated' : '');
  const text = [title, body].filter(Boolean).join('\n\n');
  return [
    `**${severity}** ${rangeCode(atPresentLines(comment))} (${about})`,
    text && (isOwnComment(comment) ? ownMarkdown(text) : prose(text)),
    ...(comment.code ? [outdated ? 'On code that is gone:' : 'On:', verbatim(comment.code)] : []),
    ...(changed?.code ? ['There now:', verbatim(changed.code)] : []),
    ...(suggestion === ''
      ? ['Suggested: delete these lines.']
      : suggestion
        ? ['Suggested:', verbatim(suggestion)]
        : []),
    ...replies.flatMap(replyBlocks),
  ];
}

function evidence(label: string, places: readonly Evidence[]): string {
  return places.length === 0 ? '' : ` ${label}: ${places.map((place) => code(placeOf(place))).join(', ')}.`;
}

/** The first finding's other places, and those of the group's other findings. */
export function otherPlaceBlocks([first, ...others]: FindingGroup): string[] {
  const items = [
    ...(first.alsoAt ?? []).map(placeCode),
    ...others.map((other) => placeCode(other) + inline(differenceWords(other, first))),
  ];
  return items.length === 0 ? [] : [`The same cause, in ${count(items.length, 'more place')}:`, list(items)];
}

export function findingBlocks(group: FindingGroup): string[] {
  const [finding] = group;
  const { severity, title, rule, body, scenario, fix } = finding;
  const about = [
    code(rule),
    inline(sourceWords(finding)),
    standingWords(finding),
    triageWords(finding),
  ].filter(Boolean);
  const tried = fix?.state === 'checked' ? 'it applies and parses' : 'it applies';
  return [
    `**${severity}** ${placeCode(finding)}: ${inline(title)} (${about.join(', ')})`,
    body && prose(body),
    ...(scenario ? ['How it fails:', prose(scenario)] : []),
    ...(fix ? [`Suggested fix (${tried}):`, verbatim(fix.diff, 'diff')] : []),
    ...otherPlaceBlocks(group),
  ];
}

export function requirementItem(requirement: RequirementResult): string {
  const { status, text, document, explanation } = requirement;
  const found = evidence('Code', requirement.code) + evidence('Tests', requirement.tests);
  return `**${statusWords(status)}**: ${inline(text)} (${code(document)})\n  - Why: ${inline(explanation)}${found}`;
}

function commandBlocks(
  head: string,
  { command, summary, exitCode, output }: CommandOutcome & { command: string | null; summary: string },
): string[] {
  const ran =
    command === null
      ? ''
      : ` Command: ${code(command)}${exitCode === null ? '' : `, exit code ${exitCode}`}.`;
  return [`${head}. ${inline(summary)}${ran}`, output.trim() && verbatim(output)];
}

export function gateBlocks(gate: GateResult): string[] {
  return commandBlocks(`Gate ${code(gate.name)}: **${gateStatusWords(gate)}**`, gate);
}

export function scannerBlocks(scanner: ScannerResult): string[] {
  const head = `Scanner ${code(scanner.name)}: **${statusWords(scanner.status)}**`;
  return commandBlocks(head, scanner.status === 'completed' ? { ...scanner, output: '' } : scanner);
}

export function coverageBlocks(coverage: CoverageSummary): string[] {
  const gaps = coverage.files.filter(({ uncovered }) => uncovered.length > 0);
  return [
    `${coverageWords(coverage)} From ${coverage.reports.map(code).join(', ')}.`,
    list([
      ...gaps.map(({ path, uncovered }) => `Not run: ${code(path)}, lines ${lineRuns(uncovered)}`),
      ...coverage.unmeasured.map((path) => `Not measured: ${code(path)}`),
    ]),
  ];
}

export function checklistBlocks({ name, criteria }: ChecklistResult): string[] {
  const items = criteria.map(({ status, text, explanation, evidence: places }) => {
    const why = inline(explanation) + evidence('Evidence', places);
    return `**${statusWords(status)}**: ${inline(text)}${why && `\n  - Why: ${why}`}`;
  });
  return [`Checklist ${code(name)}:`, list(items)];
}

export function consensusBlocks(record: ConsensusRecord): string[] {
  const { decisionType, subject, outcome, modelVerdicts, finalVerdict, rationale } = record;
  const about =
    decisionType === 'final-decision' ? 'Final decision' : `Critical finding "${inline(subject)}"`;
  const votes = modelVerdicts.map((vote) => {
    const { model, verdict, rationale: why } = vote;
    return `${code(model)}: **${inline(verdict ?? 'no answer')}**${dissents(record, vote) ? ' (dissent)' : ''}. ${inline(why)}`;
  });
  return [`${about}: **${inline(finalVerdict)}** (${statusWords(outcome)}).`, prose(rationale), list(votes)];
}

export function droppedItem(dropped: DroppedFinding): string {
  const { reason, title, reviewer, explanation } = dropped;
  return `**${statusWords(reason)}** ${placeCode(dropped)}: ${inline(title)} (${code(reviewer)})\n  - Why: ${inline(explanation)}`;
}

export function dismissedItem(group: FindingGroup<DismissedFinding>): string {
  const [finding] = group;
  const { severity, title, rule, who, reason } = finding;
  return `**dismissed** ${severity} ${placeCode(finding)}${morePlacesWords(group)}: ${inline(title)} (${code(rule)})\n  - By ${inline(who)}: ${inline(reason)}`;
}

export function unreadItems(ledger: readonly LedgerEntry[]): string[] {
  const unread = ledger.filter(({ status }) => status === 'unread');
  return [...Map.groupBy(unread, ({ path }) => path)].map(
    ([path, hunks]) => `**unread** ${code(path)}: lines ${lineRuns(hunks)}`,
  );
}
