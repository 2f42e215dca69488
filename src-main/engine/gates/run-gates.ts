import { existsSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { GateProgress, GateResult, GateRun, ScannerResult, SuppliedGate } from '#contract/gates.ts';
import { listSome } from '#contract/wording.ts';
import type { Change } from '../change/index.ts';
import type { CommandConfig, ReviewConfig } from '../config/index.ts';
import { diskHoldsTip } from './checkout.ts';
import { readCoverage } from './coverage.ts';
import { notRun, runGate, suppliedResult } from './gate.ts';
import { planGates, type Plan } from './plan.ts';
import { gateEnvironment } from './process/environment.ts';
import { startWatchdog } from './process/watchdog.ts';
import { findReports } from './reports/coverage-files.ts';
import { notScanned, runScanner } from './scanner.ts';
import { FolderChanged, Workspace, type RunContext, type Workspaces } from './workspace.ts';

export interface GateOptions {
  /** The reviewer agreed to run the branch's code. Without that, nothing runs and each result says so. */
  run: boolean;
  /** These gates are not run. A name that matches no gate adds one, and of two results the failure counts. */
  supplied?: readonly SuppliedGate[];
  env?: NodeJS.ProcessEnv;
  /** Values to mask besides those in `env`, such as keys from the keychain. */
  knownSecrets?: readonly string[];
  signal?: AbortSignal;
  onProgress?: (event: GateProgress) => void;
}

type GateConfig = CommandConfig & Pick<ReviewConfig, 'ignored'>;

/** Installing into the user's folder would change it, so one that lacks its dependencies is not used. */
async function canRunInPlace(change: Change, plan: Plan): Promise<boolean> {
  const installed = plan.setup.tip.every(
    ({ directory, installedAt }) =>
      installedAt?.some((name) => existsSync(join(change.repo.root, directory, name))) ?? true,
  );
  return installed && diskHoldsTip(change);
}

/** One at a time: two commands in one folder can spoil each other's files. With no workspaces, none runs. */
async function runAll(
  plan: Plan,
  config: GateConfig,
  { supplied = [], onProgress }: GateOptions,
  workspaces?: Workspaces,
): Promise<Pick<GateRun, 'gates' | 'scanners'>> {
  const gates: GateResult[] = [];
  const scanners: ScannerResult[] = [];
  const add = (result: GateResult): void => {
    gates.push(result);
    onProgress?.({ type: 'gate', result });
  };
  const failuresLast = supplied.toSorted(
    (a, b) => Number(a.status === 'failed') - Number(b.status === 'failed'),
  );
  const given = new Map(failuresLast.map((result) => [result.name, result]));
  for (const gate of plan.gates) {
    const result = given.get(gate.name);
    given.delete(gate.name);
    if (result) add(suppliedResult(result, gate.command));
    else add(workspaces ? await runGate(gate, workspaces) : notRun(gate));
  }
  for (const result of given.values()) add(suppliedResult(result, null));
  for (const scanner of config.scanners) {
    const result = workspaces ? await runScanner(scanner, workspaces, config.ignored) : notScanned(scanner);
    scanners.push(result);
    onProgress?.({ type: 'scanner', result });
  }
  return { gates, scanners };
}

/** A change's gates, scanners and test coverage. A failure is returned as a result; only cancelling throws. */
export async function runGates(change: Change, config: GateConfig, options: GateOptions): Promise<GateRun> {
  const { run, supplied = [], env = process.env, knownSecrets = [], signal, onProgress } = options;
  const plan = await planGates(change, config);
  const { notes } = plan;
  const search = { change, patterns: config.coverage, notes };
  const toRun = plan.gates.filter((gate) => !supplied.some(({ name }) => name === gate.name));
  if (!run || toRun.length + config.scanners.length === 0) {
    if (run && plan.gates.length === 0 && config.gates === null) {
      notes.push('No gates were detected. List them under "gates" in .framework/config.yaml.');
    }
    const coverage = await readCoverage(
      { ...search, root: change.repo.root, ranSinceMs: Infinity },
      config.ignored,
    );
    return { ranIn: null, ...(await runAll(plan, config, options)), coverage, notes };
  }

  const environment = await gateEnvironment(env);
  environment.secrets.push(...knownSecrets);
  await using watchdog = await startWatchdog();
  const context: RunContext = {
    change,
    environment,
    watchdog,
    setupTimeoutSeconds: config.timeoutSeconds,
    outputs: new Set(await findReports(change, change.repo.root, config.coverage)),
    notes,
    signal,
    onProgress,
  };
  const base = new Workspace(context, 'base', plan.setup.base);
  const runIn = async (tip: Workspace, ranIn: GateRun['ranIn']): Promise<GateRun> => {
    const ranSinceMs = Date.now();
    const ran = await runAll(plan, config, options, { base, tip });
    const coverage = await readCoverage({ ...search, root: tip.root, ranSinceMs }, config.ignored);
    return { ranIn, ...ran, coverage, notes };
  };

  const usersFolder = new Workspace(context, 'tip', null);
  await usersFolder.watchFiles();
  try {
    if (await canRunInPlace(change, plan)) return await runIn(usersFolder, 'place');
  } catch (error) {
    if (!(error instanceof FolderChanged)) throw error;
    const names = listSome(error.paths.map((path) => (isAbsolute(path) ? 'HEAD' : path)));
    notes.push(
      `Files in your folder changed while gates ran there (${names}), so the gates ran again in a temporary checkout.`,
    );
  }
  return await runIn(new Workspace(context, 'tip', plan.setup.tip), 'temporary-checkout');
}
