import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Severity } from '#contract/finding.ts';
import type { SuppliedGate } from '#contract/gates.ts';
import { REPORT_FORMATS, type ReportFormat } from '#contract/report.ts';
import { EFFORTS, type Effort } from '#contract/review-details.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import { formatOption, type RangeOptions } from '../options.ts';

export interface Output {
  format: ReportFormat;
  file: string;
}

export interface ReviewFlags extends RangeOptions {
  pr?: string;
  post?: boolean;
  allComments?: boolean;
  autoMerge?: boolean;
  /** False for `--no-model`. */
  model?: string | false;
  effort?: Effort;
  maxCost?: number;
  dryRun?: boolean;
  fresh?: boolean;
  rule?: string[];
  gates?: boolean;
  gateResult?: SuppliedGate[];
  trustConfig?: boolean;
  types: boolean;
  report?: boolean;
  issue?: string;
  requirements?: string;
  failOn: Severity;
  format: ReportFormat;
  output?: Output[];
}

const FAILING_SEVERITIES: readonly Severity[] = ['critical', 'warning', 'suggestion'];

function repeatable<Item>(parse: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function parseCost(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give an amount in USD, such as 0.50.');
}

function parseGateResult(text: string): SuppliedGate {
  const [, name, status] = /^(.+)=(passed|failed)$/.exec(text) ?? [];
  if (name) return { name, status: status as SuppliedGate['status'] };
  throw new InvalidArgumentError('Write it as NAME=passed or NAME=failed.');
}

function parseOutput(text: string): Output {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(text) ?? [];
  const format = REPORT_FORMATS.find((known) => known === name);
  if (format && file) return { format, file };
  throw new InvalidArgumentError(
    `Write it as FORMAT=FILE, where FORMAT is one of ${REPORT_FORMATS.join(', ')}.`,
  );
}

/** Both flags set one value, so the later would win unnoticed, and perhaps send code that was to stay here. */
function refuseModelWithNoModel(command: Command): void {
  const seen = new Set<string>();
  for (const flag of ['model', 'no-model']) {
    command.on(`option:${flag}`, () => {
      if (seen.add(flag).size > 1) command.error("option '--model' cannot be used with option '--no-model'");
    });
  }
}

export function addReviewOptions(command: Command): Command {
  refuseModelWithNoModel(command);
  return command
    .option('--uncommitted', 'review the working tree, untracked files included, in place of the tip')
    .addOption(
      new Option(
        '--pr <number|url>',
        'review a pull or merge request, and print what --post would post',
      ).conflicts(['branch', 'base', 'from', 'since', 'parent', 'uncommitted']),
    )
    .addOption(
      new Option('--post', 'with --pr: post the review, its summary and a commit status').conflicts('dryRun'),
    )
    .option(
      '--all-comments',
      'with --pr: include your comments from the local branch, and those sent to an agent',
    )
    .option('--auto-merge', 'with --post: merge if the review is ready to merge')
    .option('--model <provider/id>', 'the model to use (default: the one in the settings)')
    .option('--no-model', 'run the static checks only')
    .addOption(
      new Option('--effort <level>', 'how hard the model looks (default: standard, or the setting)')
        .choices(EFFORTS)
        .conflicts('rule'),
    )
    .option('--max-cost <usd>', 'stop at this cost (default: 5, or the setting)', parseCost)
    .option('--dry-run', 'print the first requests and an estimate; send, run and write nothing')
    .option('--fresh', 'ask the model again, even where an answer for the same code is stored')
    .option('--rule <name>', 'run this rule in place of the reviewers; repeatable', repeatable(String))
    .option('--gates', "run the tests, linters and scanners: the branch's code, with no sandbox")
    .option(
      '--gate-result <name=status>',
      'take passed or failed from another CI job; repeatable',
      repeatable(parseGateResult),
    )
    .option('--no-types', 'skip the TypeScript and Python type checkers')
    .option('--trust-config', "use the tip's configuration, rules and conventions in place of the base's")
    .option('--report', 'save a report in .framework/reviews/, named for the branch')
    .option('--issue <id>', 'name the report, and pick the requirements, for this issue; implies --report')
    .option('--requirements <file>', 'the requirements that the change must meet')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits with 1')
        .choices(FAILING_SEVERITIES)
        .default('warning'),
    )
    .addOption(formatOption(REPORT_FORMATS))
    .option(
      '--output <format=file>',
      'also write this format to a file; repeatable',
      repeatable(parseOutput),
    );
}

/** Paths are taken from `dir`. */
export function reviewOptionsOf(flags: ReviewFlags, dir: string): ReviewOptions {
  return {
    useModel: flags.model !== false,
    model: flags.model === false ? undefined : flags.model,
    effort: flags.effort,
    maxCostUsd: flags.maxCost,
    fresh: flags.fresh,
    rules: flags.rule,
    runGates: flags.gates,
    gateResults: flags.gateResult,
    trustConfig: flags.trustConfig,
    types: flags.types,
    issue: flags.issue,
    requirementsFile: flags.requirements === undefined ? undefined : resolve(dir, flags.requirements),
  };
}
