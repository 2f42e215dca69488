import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { NOT_RUN, type CommandOutcome, type ScannerAlert, type ScannerResult } from '#contract/gates.ts';
import { count } from '#contract/wording.ts';
import { addedLines, type Change, type Snapshot } from '../change/index.ts';
import type { ConfiguredCommand } from '../config/index.ts';
import { splitLines } from '../git/index.ts';
import { decodeText } from '../platform/text/index.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import { describeEnding, NOTHING_RAN } from './process/run.ts';
import { quoted } from './process/shell.ts';
import { checkReportSize, LARGEST_REPORT_BYTES, UnreadableReport } from './reports/limits.ts';
import { pathResolver } from './reports/paths.ts';
import { parseSarif, type SarifResult } from './reports/sarif.ts';
import type { Workspace, Workspaces } from './workspace.ts';

const REPORT_SLOT = /(["']?)\{sarif}\1/g;
const QUOTED_CHARACTERS = 200;

type Scan = CommandOutcome &
  (
    | { status: 'completed'; alerts: ScannerAlert[]; unplaced: SarifResult[]; errors: string[] }
    | { status: 'failed' | 'setup-failed'; summary: string }
  );

export function notScanned({ name, command }: ConfiguredCommand): ScannerResult {
  return { name, command, status: 'not-run', summary: NOT_RUN, alerts: [], ...NOTHING_RAN };
}

async function readReport(path: string): Promise<Buffer> {
  const written = await stat(path).catch(() => null);
  if (!written?.isFile()) throw new UnreadableReport('was not written');
  checkReportSize(written.size);
  return readFile(path);
}

async function addQuotes(results: SarifResult[], snapshot: Snapshot): Promise<ScannerAlert[]> {
  const alerts: ScannerAlert[] = [];
  for (const [path, inFile] of Map.groupBy(results, (result) => result.path)) {
    const lines = splitLines((await snapshot.readText(path)) ?? '');
    for (const result of inFile)
      alerts.push({ ...result, quote: lines[(result.line ?? 0) - 1]?.trim() ?? '' });
  }
  return alerts;
}

/** Scanners exit with an error code when they find something, so the report decides whether a scan worked. */
async function scan(scanner: ConfiguredCommand, workspace: Workspace, snapshot: Snapshot): Promise<Scan> {
  const setupFailure = await workspace.prepare(scanner);
  if (setupFailure) return { ...setupFailure, status: 'setup-failed' };
  const report = join(workspace.context.watchdog.folder, 'report.sarif');
  await rm(report, { force: true });
  const command = scanner.command.replace(REPORT_SLOT, () => quoted(report));
  const prints = command === scanner.command;
  const chunks: Buffer[] = [];
  let bytes = 0;
  const collect = (chunk: Buffer): void => {
    if ((bytes += chunk.length) <= LARGEST_REPORT_BYTES) chunks.push(chunk);
  };
  const { outcome } = await workspace.run('scanner', { ...scanner, command }, prints ? collect : undefined);
  if (outcome.exitCode === null)
    return { ...outcome, status: 'failed', summary: `It ${describeEnding(outcome)}.` };
  try {
    checkReportSize(bytes);
    const { results, errors } = parseSarif(
      decodeText(prints ? Buffer.concat(chunks) : await readReport(report)),
    );
    if (outcome.exitCode !== 0 && results.length === 0)
      throw new UnreadableReport('has no result to explain that');
    const resolve = pathResolver(workspace.root, await snapshot.list());
    const placed: SarifResult[] = [];
    const unplaced: SarifResult[] = [];
    for (const result of results) {
      const path = resolve(result.path, [scanner.directory]);
      if (path === null) unplaced.push(result);
      else placed.push({ ...result, path });
    }
    return { ...outcome, status: 'completed', alerts: await addQuotes(placed, snapshot), unplaced, errors };
  } catch (error) {
    if (!(error instanceof UnreadableReport)) throw error;
    return {
      ...outcome,
      status: 'failed',
      summary: `It ${describeEnding(outcome)}, and its report ${error.message}.`,
    };
  }
}

function onChangedLines(change: Change): (alert: ScannerAlert) => boolean {
  const written = new Map(change.files.map((file) => [file.path, [...addedLines(file)]]));
  return ({ path, line, endLine }) =>
    written.get(path)?.some((added) => line === null || (added >= line && added <= (endLine ?? line))) ??
    false;
}

/** Alerts are the same if their rule, file and line of code are. Of several alike, those on written lines are new. */
function findNewAlerts(change: Change, tip: ScannerAlert[], base: ScannerAlert[]): ScannerAlert[] {
  const renamed = new Map(change.files.map(({ path, oldPath }) => [oldPath, path]));
  // An alert about a whole file has no code to tell it from the next, as with one advisory per package.
  const keyOf = ({ ruleId, quote, line, message }: ScannerAlert, path: string): string =>
    JSON.stringify([ruleId, path, line === null ? message : quote]);
  const known = Map.groupBy(base, (alert) => keyOf(alert, renamed.get(alert.path) ?? alert.path));
  const isWritten = onChangedLines(change);
  return [...Map.groupBy(tip, (alert) => keyOf(alert, alert.path))].flatMap(([key, alike]) =>
    alike.sort((a, b) => Number(isWritten(a)) - Number(isWritten(b))).slice(known.get(key)?.length ?? 0),
  );
}

/** These cannot become findings. One about a file outside the repository counts only if the base lacks it. */
function findUnplacedProblems(unplaced: SarifResult[], base: Scan | null): string[] {
  const keyOf = ({ ruleId, message }: SarifResult): string => `${ruleId} ${message}`;
  const onBase = new Set(base?.status === 'completed' ? base.unplaced.map(keyOf) : []);
  return unplaced
    .filter(
      (result) => result.severity !== 'suggestion' && (result.path === '' || !onBase.has(keyOf(result))),
    )
    .map(({ message, ruleId }) => message || ruleId);
}

/** The base is scanned too: a change can cause an alert on a line that it did not touch. */
export async function runScanner(
  scanner: ConfiguredCommand,
  workspaces: Workspaces,
  ignored: ReadonlyMap<string, unknown>,
): Promise<ScannerResult> {
  const { change, environment } = workspaces.tip.context;
  const tip = await scan(scanner, workspaces.tip, change.tip);
  if (tip.status !== 'completed') return { ...notScanned(scanner), ...tip };

  const { alerts: all, unplaced, errors, ...outcome } = tip;
  const base =
    all.length + unplaced.length > 0 && change.range.base
      ? await scan(scanner, workspaces.base, change.base)
      : null;
  const introduced =
    base?.status === 'completed'
      ? findNewAlerts(change, all, base.alerts)
      : all.filter(onChangedLines(change));
  const alerts: ScannerAlert[] = [];
  for (const alert of introduced.filter(({ path }) => !ignored.has(path)))
    alerts.push({ ...alert, message: await maskSecrets(alert.message, environment.secrets) });
  const problems = [...errors, ...findUnplacedProblems(unplaced, base)];
  const [problem] = (await maskSecrets(problems[0] ?? '', environment.secrets)).split('\n');
  const summary = [
    problems.length > 0
      ? `It reported ${count(problems.length, 'problem')} with no place in the code, such as: "${problem?.slice(0, QUOTED_CHARACTERS)}"`
      : '',
    `${count(alerts.length, 'new alert')}, of ${all.length.toLocaleString('en-US')} in all.`,
    unplaced.length > 0 ? `${count(unplaced.length, 'other')} named no file of the repository.` : '',
    base && base.status !== 'completed'
      ? `Only changed lines count, as the base could not be scanned. ${base.summary}`
      : '',
  ];
  const status = problems.length > 0 ? 'failed' : 'completed';
  return { ...notScanned(scanner), ...outcome, status, alerts, summary: summary.filter(Boolean).join(' ') };
}
