import { costLabel, describeUsage } from '#contract/amounts.ts';
import {
  differenceWords,
  groupByCause,
  groupDismissed,
  type FindingGroup,
} from '#contract/finding-groups.ts';
import { isAside, type DismissedFinding, type SkippedFile } from '#contract/finding.ts';
import type { CoverageSummary, GateResult } from '#contract/gates.ts';
import { printableName } from '#contract/printable.ts';
import type { ChecklistResult, ConsensusRecord } from '#contract/review-details.ts';
import {
  ASIDE_HEADING,
  coverageWords,
  gateStatusWords,
  LAYER_NAMES,
  lineRuns,
  placeOf,
  sourceWords,
  standingWords,
  statusWords,
  tallyStatuses,
  triageWords,
  verdictSummary,
} from '#contract/review-wording.ts';
import type { ChangedSymbol, ReviewedFile, ReviewResult } from '#contract/review.ts';
import { qualifiedName } from '#contract/symbols.ts';
import { count, listSome, shortId } from '#contract/wording.ts';
import { commentLines, finishedLines, quoteLines } from './text-comments.ts';

const STATUS_LETTERS = { added: 'A', modified: 'M', deleted: 'D', renamed: 'R' };
const OUTPUT_LINES_SHOWN = 15;
const SYMBOLS_SHOWN = 50;
const STATUS_WIDTH = 'not assessed'.length;

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`.trimEnd())];
}

function row(status: string, text: string): string {
  return printableName(`${statusWords(status).padEnd(STATUS_WIDTH)}  ${text}`);
}

function rangeLine({ branch, baseRef, base, tip }: ReviewResult): string {
  const [from, to] = [base ? ` (${shortId(base)})` : '', tip ? shortId(tip) : 'working tree'];
  return printableName(`Review of ${branch} (${to}) against ${baseRef}${from}`);
}

function totalsLine({ commits, files }: ReviewResult): string {
  const total = (key: 'additions' | 'deletions'): number =>
    files.reduce((sum, file) => sum + (file[key] ?? 0), 0);
  return `${count(commits, 'commit')}, ${count(files.length, 'file')}, +${total('additions')} -${total('deletions')}`;
}

function fileLine({ status, path, oldPath, additions, deletions }: ReviewedFile): string {
  const lines = additions === null ? 'binary' : `+${additions} -${deletions}`;
  return `${STATUS_LETTERS[status]}  ${lines.padEnd(11)} ${printableName(oldPath ? `${oldPath} → ${path}` : path)}`;
}

function symbolLine(symbol: ChangedSymbol): string {
  const { change, kind, path, line, was } = symbol;
  const before = { renamed: `, was ${was?.name}`, moved: `, was in ${was?.path}` }[change as string] ?? '';
  return printableName(`${change.padEnd(9)}  ${kind} ${qualifiedName(symbol)}${before}  ${path}:${line}`);
}

/** Where there are too many, those that can affect a user of the symbol are the ones to show. */
function symbolLines(symbols: readonly ChangedSymbol[]): string[] {
  if (symbols.length <= SYMBOLS_SHOWN) return symbols.map(symbolLine);
  const rank = ({ change }: ChangedSymbol): number => ['body', 'added'].indexOf(change);
  return [
    ...symbols
      .toSorted((a, b) => rank(a) - rank(b))
      .slice(0, SYMBOLS_SHOWN)
      .map(symbolLine),
    `and ${count(symbols.length - SYMBOLS_SHOWN, 'more symbol')}; --format json lists them all`,
  ];
}

function otherPlaceLines([first, ...others]: FindingGroup): string[] {
  const places = [
    ...(first.alsoAt ?? []).map(placeOf),
    ...others.map((other) => placeOf(other) + differenceWords(other, first)),
  ];
  if (places.length === 0) return [];
  return [
    `  The same cause, in ${count(places.length, 'more place')}:`,
    ...places.map((place) => printableName(`    ${place}`)),
  ];
}

function findingLines(group: FindingGroup): string[] {
  const [finding] = group;
  const { severity, side, rule, source, title, body, scenario, fix } = finding;
  const place = placeOf(finding) + (side === 'base' ? ' (at the base)' : '');
  const from = source === 'static' ? '' : `  ${sourceWords(finding)}`;
  const remarks = [standingWords(finding), triageWords(finding)].filter(Boolean);
  const details = [title, body, scenario && `Scenario: ${scenario}`, fix && `Fix:\n${fix.diff}`];
  return [
    printableName(`${severity}  ${place}  [${rule}]${from}  ${remarks.join(', ')}`),
    ...details.flatMap((text) => (text ? quoteLines(text) : [])),
    ...otherPlaceLines(group),
  ];
}

function dismissedLines(group: FindingGroup<DismissedFinding>): string[] {
  const [finding] = group;
  const { severity, rule, title, who, reason } = finding;
  return [
    printableName(`dismissed ${severity}  ${placeOf(finding)}  [${rule}]  by ${who}`),
    ...quoteLines(`${title}\nReason: ${reason}`),
    ...otherPlaceLines(group),
  ];
}

function gateLines(gate: GateResult): string[] {
  const head = row(gateStatusWords(gate), `${gate.name}: ${gate.summary}`);
  if (gate.status === 'passed' || gate.output.trim() === '') return [head];
  return [head, ...quoteLines(gate.output).slice(-OUTPUT_LINES_SHOWN)];
}

function coverageLines(coverage: CoverageSummary): string[] {
  const gaps = coverage.files.filter(({ uncovered }) => uncovered.length > 0);
  return [
    coverageWords(coverage),
    ...gaps.map(({ path, uncovered }) => row('not run', `${path}: ${lineRuns(uncovered)}`)),
  ];
}

function checklistLines({ name, criteria }: ChecklistResult): string[] {
  const failed = criteria.filter(({ status }) => status === 'fail');
  return [
    printableName(`Checklist ${name}: ${tallyStatuses(criteria)}`),
    ...failed.map(({ text, explanation }) => printableName(`  fail  ${text} ${explanation}`)),
  ];
}

function consensusLines({
  subject,
  outcome,
  modelVerdicts,
  finalVerdict,
  rationale,
}: ConsensusRecord): string[] {
  const votes = modelVerdicts.map(({ model, verdict }) => `${model}: ${verdict ?? 'no answer'}`);
  return [row(outcome, `${subject}: ${finalVerdict}`), ...quoteLines([...votes, rationale].join('\n'))];
}

/** Every failure is named. Exclusions can be many, so they are grouped by reason. */
function skippedLines(skipped: readonly SkippedFile[]): string[] {
  const groups = Map.groupBy(skipped, ({ kind, reason }) => `${kind} (${reason})`);
  return [...groups].map(([label, files]) => {
    const paths = files.map(({ path }) => path);
    return printableName(`${label}: ${listSome(paths, label.startsWith('failed') ? Infinity : 8)}`);
  });
}

function closingLines({ dropped, model, usage }: ReviewResult): string[] {
  return [
    dropped.length > 0 &&
      `${count(dropped.length, 'finding')} dropped after checking; --format markdown gives the reasons.`,
    model !== null && `${model}, ${describeUsage(usage)}; ${costLabel(usage.costUsd)}.`,
  ].filter((line) => line !== false);
}

/** For a terminal, where the end is read first: findings and the verdict come last, and the person's word first. */
export function formatText(result: ReviewResult): string {
  return [
    rangeLine(result),
    result.files.length === 0
      ? 'No changes in this range, so there is nothing to review.'
      : totalsLine(result),
    ...finishedLines(result.finished),
    ...section('Open comments', result.comments?.flatMap(commentLines) ?? []),
    ...section('Files', result.files.map(fileLine)),
    ...section('Changed symbols', symbolLines(result.symbols)),
    ...section(
      'Layers',
      result.layers.map(({ layer, status, summary }) => row(status, `${LAYER_NAMES[layer]}: ${summary}`)),
    ),
    ...section(
      'Requirements',
      result.requirements.map(({ status, text }) => row(status, text)),
    ),
    ...section(
      'Rules',
      result.rules.map(({ status, name }) => row(status, name)),
    ),
    ...section('Checklists', result.checklists.flatMap(checklistLines)),
    ...section('Consensus', result.consensus.flatMap(consensusLines)),
    ...section('Gates', result.gates.flatMap(gateLines)),
    ...section(
      'Scanners',
      result.scanners.map(({ status, name, summary }) => row(status, `${name}: ${summary}`)),
    ),
    ...section('Test coverage', result.testCoverage ? coverageLines(result.testCoverage) : []),
    ...section('Not fully checked', [
      ...result.incomplete.map((reason) => printableName(`failed: ${reason}`)),
      ...skippedLines(result.coverage.skipped),
    ]),
    ...section('Dismissed', groupDismissed(result.dismissed).flatMap(dismissedLines)),
    ...section(
      'Findings',
      groupByCause(result.findings.filter((one) => !isAside(one))).flatMap(findingLines),
    ),
    ...section(ASIDE_HEADING, groupByCause(result.findings.filter(isAside)).flatMap(findingLines)),
    '',
    ...[...result.notes.map((note) => `Note: ${note}`), ...closingLines(result)].map(printableName),
    printableName(`Verdict: ${verdictSummary(result)}`),
  ].join('\n');
}
