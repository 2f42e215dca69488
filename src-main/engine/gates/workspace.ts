import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Side } from '#contract/change.ts';
import { problemOf } from '#contract/errors.ts';
import type { CommandOutcome, GateProgress, PlannedCommand } from '#contract/gates.ts';
import { listSome } from '#contract/wording.ts';
import type { Change } from '../change/index.ts';
import type { ConfiguredCommand } from '../config/index.ts';
import { checkOut, restoreFiles } from './checkout.ts';
import { findTouched, stampFiles, type FileStamps } from './file-stamps.ts';
import type { Gate, SetupStep } from './plan.ts';
import { withProjectTools, type GateEnvironment } from './process/environment.ts';
import { describeEnding, NOTHING_RAN, runCommand, type RunOptions } from './process/run.ts';
import { plainScript, strictScript } from './process/shell.ts';
import type { Watchdog } from './process/watchdog.ts';

/** What the two sides of one run share. */
export interface RunContext {
  change: Change;
  environment: GateEnvironment;
  watchdog: Watchdog;
  setupTimeoutSeconds: number;
  /** Committed files that a gate is expected to write, such as coverage reports. */
  outputs: ReadonlySet<string>;
  notes: string[];
  signal?: AbortSignal;
  onProgress?: (event: GateProgress) => void;
}

export interface SetupFailure extends CommandOutcome {
  summary: string;
}

/** The user's folder no longer holds the tip, so what ran there says nothing about it. */
export class FolderChanged extends Error {
  readonly paths: string[];

  constructor(paths: string[]) {
    super();
    this.paths = paths;
  }
}

export interface CheckOutcome {
  outcome: CommandOutcome;
  /** The changed files whose content the command altered. */
  rewritten: string[];
}

/** The files of one side, where commands run. A temporary one is written and set up only when first needed. */
export class Workspace {
  readonly root: string;
  readonly context: RunContext;
  readonly #side: Side;
  /** Null for the user's own folder, which is never set up. */
  readonly #setup: SetupStep[] | null;
  readonly #outcomes = new Map<SetupStep, CommandOutcome>();
  #stamps: FileStamps = new Map();
  #written: Promise<SetupFailure | null> | undefined;

  constructor(context: RunContext, side: Side, setup: SetupStep[] | null) {
    const { root } = context.change.repo;
    this.root = setup
      ? join(context.watchdog.folder, side, basename(root).replace(/\.git$/, '') || 'repo')
      : root;
    this.context = context;
    this.#side = side;
    this.#setup = setup;
  }

  /** Null once `needs` can run. */
  async prepare(needs: Pick<Gate, 'language' | 'probe' | 'directory'>): Promise<SetupFailure | null> {
    const { language, probe, directory } = needs;
    const timeoutSeconds = this.context.setupTimeoutSeconds;
    const unwritten = this.#setup && (await (this.#written ??= this.#write()));
    if (unwritten) return unwritten;
    for (const step of this.#setup ?? []) {
      if (language && step.language && step.language !== language) continue;
      const outcome =
        this.#outcomes.get(step) ?? (await this.#start('setup', { ...step, name: 'set-up', timeoutSeconds }));
      this.#outcomes.set(step, outcome);
      if (outcome.exitCode !== 0)
        return { ...outcome, summary: `Set-up failed: \`${step.command}\` ${describeEnding(outcome)}.` };
    }
    if (probe === undefined || !existsSync(join(this.root, directory))) return null;
    const outcome = await this.#execute('setup', { command: probe, directory, timeoutSeconds });
    if (outcome.exitCode === 0) return null;
    return {
      ...outcome,
      summary: `Its tool is not installed, or cannot start: \`${probe}\` ${describeEnding(outcome)}.`,
    };
  }

  /** From now on, `run` notices a write to any of the side's files, or a checkout in the user's folder. */
  async watchFiles(): Promise<void> {
    const { change, outputs } = this.context;
    const removed = change.files.map(({ path, oldPath }) => oldPath ?? path);
    const paths = [...(await change[this.#side].list()).keys(), ...removed].filter(
      (path) => !outputs.has(path),
    );
    this.#stamps = await stampFiles(
      this.root,
      this.#setup ? paths : [...paths, join(change.repo.gitDir, 'HEAD')],
    );
  }

  /** Each command starts from the side's own files. The user's are never put back: that throws `FolderChanged`. */
  async run(
    kind: 'gate' | 'scanner',
    job: ConfiguredCommand,
    onStdout?: RunOptions['onStdout'],
  ): Promise<CheckOutcome> {
    if (this.#setup) await this.watchFiles();
    const outcome = await this.#start(kind, job, onStdout);
    const touched = await findTouched(this.root, this.#stamps);
    if (touched.length === 0) return { outcome, rewritten: [] };
    if (!this.#setup) throw new FolderChanged(touched);
    const rewritten = await this.#findRewritten(new Set(touched));
    await restoreFiles(this.context.change[this.#side], this.root, touched).catch((error: unknown) => {
      const summary = `The files that "${job.name}" changed could not be put back: ${problemOf(error).message}`;
      this.#written = Promise.resolve({ ...NOTHING_RAN, summary });
    });
    return { outcome, rewritten };
  }

  async #findRewritten(touched: ReadonlySet<string>): Promise<string[]> {
    const { change } = this.context;
    const rewritten: string[] = [];
    for (const { path } of change.files.filter((file) => touched.has(file.path))) {
      const versions = [
        await change[this.#side].read(path),
        await readFile(join(this.root, path)).catch(() => null),
      ];
      // A checkout may have changed the line endings.
      const [before, after] = versions.map((content) => content?.toString('latin1').replaceAll('\r\n', '\n'));
      if (before !== after) rewritten.push(path);
    }
    return rewritten;
  }

  #start(
    kind: PlannedCommand['kind'],
    job: ConfiguredCommand,
    onStdout?: RunOptions['onStdout'],
  ): Promise<CommandOutcome> {
    const { name, command } = job;
    this.context.onProgress?.({ type: 'started', side: this.#side, kind, name, command });
    return this.#execute(kind, job, onStdout);
  }

  async #execute(
    kind: PlannedCommand['kind'],
    job: Omit<ConfiguredCommand, 'name'>,
    onStdout?: RunOptions['onStdout'],
  ): Promise<CommandOutcome> {
    const { environment, watchdog, signal } = this.context;
    const cwd = join(this.root, job.directory);
    if (!existsSync(cwd)) return { ...NOTHING_RAN, output: `There is no folder ${job.directory} to run in.` };
    const env = withProjectTools(environment.variables, this.root, cwd);
    // Poetry would otherwise install into the user's active environment, or leave a new one in their cache.
    if (this.#setup) Object.assign(env, { VIRTUAL_ENV: undefined, POETRY_VIRTUALENVS_IN_PROJECT: 'true' });
    const { timeoutSeconds } = job;
    // A scanner exits with an error when it finds something, and its next line may print the report.
    return runCommand((kind === 'scanner' ? plainScript : strictScript)(job.command), {
      cwd,
      env,
      secrets: environment.secrets,
      timeoutSeconds,
      watchdog,
      signal,
      onStdout,
    });
  }

  async #write(): Promise<SetupFailure | null> {
    const { change, signal, notes } = this.context;
    const commit = this.#side === 'base' ? change.range.base : change.range.head;
    try {
      const empty = await checkOut(change[this.#side], commit, this.root, signal);
      if (empty.length > 0) {
        notes.push(
          `The ${this.#side} was checked out without submodules that this clone lacks: ${listSome(empty)}.`,
        );
      }
      return null;
    } catch (error) {
      signal?.throwIfAborted();
      return {
        ...NOTHING_RAN,
        summary: `The ${this.#side} could not be checked out: ${problemOf(error).message}`,
      };
    }
  }
}

export type Workspaces = Record<Side, Workspace>;
