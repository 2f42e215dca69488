import type { Log, Notification, Region, ReportingDescriptor, Result } from 'sarif';
import type { Finding, Severity } from '#contract/finding.ts';
import { printable, printableName, printableJson } from '#contract/printable.ts';
import { hasGaps, requiredFixes } from '#contract/review-outcome.ts';
import { placeOf, verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { count } from '#contract/wording.ts';
import { findStaticRule } from '../../code/rules/index.ts';
import { encodePath } from '../../git/index.ts';
import { installedVersion } from '../../platform/install/index.ts';
import { lineHashesOf } from './line-hashes.ts';

/** The lines of the tip's files, by path. Without them a region has no columns, and so means whole lines. */
export type TipLines = ReadonlyMap<string, readonly string[]>;

/** GitHub refuses a file with more. Findings come most severe first, so those are the ones kept. */
const MOST_RESULTS = 25_000;
const LONGEST_DESCRIPTION = 1024;

const LEVELS: Record<Severity, Result.level> = {
  critical: 'error',
  warning: 'warning',
  suggestion: 'note',
  question: 'note',
};
/** GitHub reads a score per rule: above 9 is critical, from 7 high, from 4 medium, and the rest low. */
const SECURITY_SCORES: Record<Severity, string> = {
  critical: '9.1',
  warning: '5.5',
  suggestion: '2.0',
  question: '2.0',
};
const SECURITY_RULES = ['secret', 'security'];

const DESCRIPTIONS = new Map(
  Object.entries({
    requirements: 'The change does not meet a stated requirement.',
    architecture: "The change departs from the project's architecture or conventions.",
    testing: 'The change leaves behaviour untested.',
    security: 'A fault in validation, authentication, authorisation or the handling of sensitive data.',
    correctness: 'The code does not do what it is meant to.',
    performance: 'The code wastes time or memory.',
    maintainability: 'The code will be hard to change safely.',
    reliability: 'The code mishandles failure, concurrency or resources.',
  }),
);

/** In a SARIF message, brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

/** Byte by byte, since a name need not be UTF-8. */
export function uriOf(path: string): string {
  const escape = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return [...encodePath(path)]
    .map((byte) => String.fromCharCode(byte).replace(/[^\w./~-]/, () => escape(byte)))
    .join('');
}

/** A viewer shows the tip, so a finding about a whole file or about deleted code goes on the first line. */
function regionOf({ path, side, line, endLine }: Finding, tipLines: TipLines): Region {
  const lines =
    side === 'tip' && line !== null
      ? { startLine: line, endLine: endLine ?? line }
      : { startLine: 1, endLine: 1 };
  const last = tipLines.get(path)?.at(lines.endLine - 1);
  return last === undefined ? lines : { ...lines, startColumn: 1, endColumn: last.length + 1 };
}

function ruleOf(id: string, worst: Severity): ReportingDescriptor {
  const { text } = message(
    findStaticRule(id)?.description ??
      DESCRIPTIONS.get(id) ??
      `The change violates ${printableName(id).slice(0, LONGEST_DESCRIPTION / 4)}.`,
  );
  const security = SECURITY_RULES.includes(id) && {
    properties: { tags: ['security'], 'security-severity': SECURITY_SCORES[worst] },
  };
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text }, ...security };
}

function resultOf(
  finding: Finding,
  tipLines: TipLines,
  hashOfLine?: ReturnType<typeof lineHashesOf>,
): Result {
  const region = regionOf(finding, tipLines);
  const { id, rule, source, severity, path, side, line, title, body, scenario } = finding;
  const related = (finding.alsoAt ?? [])
    .filter((place) => place.side === 'tip')
    .map((place, id) => ({
      id,
      physicalLocation: { artifactLocation: { uri: uriOf(place.path) }, region: { startLine: place.line } },
    }));
  const aboutBase =
    side === 'base' && line !== null && `This is about line ${line} as it was before the change.`;
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: message(
      [title, body, scenario && `Scenario: ${scenario}`, aboutBase].filter(Boolean).join('\n\n') || rule,
    ),
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(path) }, region } }],
    ...(related.length > 0 && { relatedLocations: related }),
    // GitHub reads only the first. The id also outlives edits to the lines that follow.
    partialFingerprints: {
      primaryLocationLineHash: hashOfLine?.(region.startLine ?? 1) ?? id,
      'assayFindingId/v1': id,
    },
    properties: { severity, source },
  };
}

function notificationsOf(result: ReviewResult): Notification[] {
  const note = (level: Notification.level, text: string): Notification => ({ level, message: message(text) });
  const leftOff = result.findings.length - MOST_RESULTS;
  return [
    note(result.verdict === 'pass' ? 'note' : 'warning', `Verdict: ${verdictSummary(result)}`),
    ...result.incomplete.map((reason) => note('error', reason)),
    ...requiredFixes(result).gates.map(({ name, summary }) =>
      note('warning', `Gate ${name} failed. ${summary}`),
    ),
    ...result.coverage.skipped.map(({ path, kind, reason }) =>
      note(kind === 'failed' ? 'error' : 'note', `Not fully checked: ${path} (${reason})`),
    ),
    ...result.dismissed.map((finding) =>
      note('note', `Dismissed by ${finding.who}: ${placeOf(finding)}, ${finding.title} (${finding.reason})`),
    ),
    ...result.notes.map((text) => note('note', text)),
    ...(leftOff > 0
      ? [
          note(
            'warning',
            `The ${leftOff} least severe findings are left off: GitHub takes ${count(MOST_RESULTS, 'result')}.`,
          ),
        ]
      : []),
  ];
}

export function formatSarif(result: ReviewResult, tipLines: TipLines): string {
  const { verdict, mergeReady, scope } = result;
  const findings = result.findings.slice(0, MOST_RESULTS);
  const worstByRule = new Map(findings.toReversed().map(({ rule, severity }) => [rule, severity]));
  const hashes = new Map([...tipLines].map(([path, lines]) => [path, lineHashesOf(lines)]));
  return printableJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: {
          driver: {
            name: 'Assay',
            version: installedVersion(),
            rules: [...worstByRule].map(([rule, worst]) => ruleOf(rule, worst)),
          },
        },
        // A category for each scope, so that a static run does not close the alerts of a full one.
        automationDetails: { id: `assay/${scope}/` },
        columnKind: 'utf16CodeUnits',
        // An analysis with a gap has failed: taken as whole, it would close the alerts that it did not check.
        invocations: [
          { executionSuccessful: !hasGaps(result), toolExecutionNotifications: notificationsOf(result) },
        ],
        // Code scanning ignores `suppressions`, so a dismissed finding closes its alert only by being left out.
        results: findings.map((finding) => resultOf(finding, tipLines, hashes.get(finding.path))),
        properties: { verdict, mergeReady, scope },
      },
    ],
  } satisfies Log);
}
