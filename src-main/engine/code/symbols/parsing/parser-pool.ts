import { fork, type ChildProcess } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { entryPath } from '../../../platform/install/index.ts';
import type { FileUnits } from '../../kinds/syntax/unit.ts';
import type { ParseResult, SkipReason } from './packed-symbols.ts';

export interface ParseRequest {
  wanted: 'symbols' | 'units';
  language: string;
  content: Buffer;
  timeoutMs: number;
}

/** Null where nothing can be proved about the file. */
export type UnitsResult = { units: FileUnits | null } | SkipReason;

export interface ParseReply {
  outcome: ParseResult | UnitsResult;
  memoryBytes: number;
}

export interface PoolOptions {
  size?: number;
  /** For one file. A process that has not answered in twice this time is killed. */
  timeoutMs?: number;
  script?: string;
}

interface Job {
  request: ParseRequest;
  settle(outcome: ParseReply['outcome']): void;
}

interface Worker {
  process: ChildProcess;
  /** Sent and not yet answered, in order. */
  jobs: Job[];
  timer?: NodeJS.Timeout;
}

const MAX_PROCESSES = 8;
/** Enough that a process never waits for this one between files. */
const JOBS_PER_PROCESS = 4;
/** A process takes longer to start than this much takes to parse. */
const BYTES_WORTH_A_PROCESS = 100_000;
const MAX_PROCESS_BYTES = 256 * 1024 * 1024;
/** One process stays for the next question. The others only help with a queue. */
const IDLE_MS = { last: 30_000, others: 1000 };
const V8_FLAGS = [
  // Every core already has a parser, so helper threads for the collector would only compete with them.
  '--single-threaded-gc',
  // Room from the start for most files' trees to die young.
  '--min-semi-space-size=16',
  '--max-semi-space-size=16',
  // One large file would otherwise teach V8 to put every later file's nodes straight in the old generation.
  '--no-allocation-site-pretenuring',
  '--expose-gc',
  // Electron brings another V8, and exits on a flag that it does not know. Those that Node itself lists are safe.
].filter((flag) => !process.versions.electron || process.allowedNodeEnvironmentFlags.has(flag));

const failure = (reason: string): ParseResult => ({ kind: 'failed', reason, transient: true });
const bytesIn = (jobs: Job[]): number => jobs.reduce((sum, job) => sum + job.request.content.length, 0);

/**
 * Parses in child processes, which start on demand and stop when idle. Not threads: stopping a thread in the middle
 * of a native parse aborts the whole program. One that hangs or dies costs its current file, and is replaced.
 */
export class ParserPool {
  readonly size: number;
  readonly #timeoutMs: number;
  readonly #script: string;
  readonly #workers = new Set<Worker>();
  readonly #waiting: Job[] = [];
  #closed = false;

  constructor({ size, timeoutMs = 15_000, script }: PoolOptions = {}) {
    this.size = size ?? Math.min(availableParallelism(), MAX_PROCESSES);
    this.#timeoutMs = timeoutMs;
    this.#script =
      script ??
      entryPath({ source: 'src-main/engine/code/symbols/parsing/parser-process.ts', bundle: 'parser' });
  }

  /** Never rejects: whatever goes wrong is the file's outcome. */
  parse(language: string, content: Buffer): Promise<ParseResult> {
    return this.#ask('symbols', language, content) as Promise<ParseResult>;
  }

  /** As `parse`, for the units by which two versions of a file are compared. */
  parseUnits(language: string, content: Buffer): Promise<UnitsResult> {
    return this.#ask('units', language, content) as Promise<UnitsResult>;
  }

  close(): void {
    this.#closed = true;
    for (const worker of this.#workers) this.#retire(worker);
    for (const job of this.#waiting.splice(0)) job.settle(failure('parsing was stopped'));
  }

  #ask(wanted: ParseRequest['wanted'], language: string, content: Buffer): Promise<ParseReply['outcome']> {
    if (this.#closed) return Promise.resolve(failure('parsing was stopped'));
    return new Promise((settle) => {
      this.#waiting.push({ request: { wanted, language, content, timeoutMs: this.#timeoutMs }, settle });
      this.#dispatch();
    });
  }

  #dispatch(): void {
    for (let worker; this.#waiting.length > 0 && (worker = this.#freeWorker());) {
      const job = this.#waiting.shift() as Job;
      if (worker.jobs.push(job) === 1) this.#watch(worker);
      worker.process.send?.(job.request, () => undefined);
    }
  }

  #freeWorker(): Worker | undefined {
    const [least] = [...this.#workers].sort((a, b) => bytesIn(a.jobs) - bytesIn(b.jobs));
    const isBehind =
      !least || (least.jobs.length > 0 && bytesIn([...least.jobs, ...this.#waiting]) > BYTES_WORTH_A_PROCESS);
    // Units are asked for late in a review, when this process is at its largest, and take more memory to read.
    const most = this.#waiting[0]?.request.wanted === 'units' ? Math.ceil(this.size / 2) : this.size;
    if (isBehind && this.#workers.size < most) return this.#start();
    return least && least.jobs.length < JOBS_PER_PROCESS ? least : undefined;
  }

  #start(): Worker {
    const child = fork(this.#script, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: V8_FLAGS,
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const worker: Worker = { process: child, jobs: [] };
    this.#workers.add(worker);
    child.on('message', ({ outcome, memoryBytes }: ParseReply) => {
      if (!this.#workers.has(worker)) return;
      worker.jobs.shift()?.settle(outcome);
      if (memoryBytes > MAX_PROCESS_BYTES) this.#retire(worker);
      else this.#watch(worker);
      this.#dispatch();
    });
    child.on('error', (error) => this.#fail(worker, `the parser could not start: ${error.message}`));
    child.on('close', () => this.#fail(worker, 'the parser crashed'));
    child.unref();
    child.channel?.unref();
    return worker;
  }

  /** The timer is also what keeps the program alive while a file is being parsed. */
  #watch(worker: Worker): void {
    clearTimeout(worker.timer);
    worker.timer =
      worker.jobs.length > 0
        ? setTimeout(
            () => this.#fail(worker, `took too long to parse (over ${this.#timeoutMs / 1000} s)`),
            2 * this.#timeoutMs,
          )
        : setTimeout(() => this.#rest(worker), IDLE_MS.others).unref();
  }

  #rest(worker: Worker): void {
    if (this.#workers.size > 1) this.#retire(worker);
    else worker.timer = setTimeout(() => this.#retire(worker), IDLE_MS.last - IDLE_MS.others).unref();
  }

  #fail(worker: Worker, reason: string): void {
    if (!this.#workers.has(worker)) return;
    worker.jobs.shift()?.settle(failure(reason));
    this.#retire(worker);
    this.#dispatch();
  }

  #retire(worker: Worker): void {
    clearTimeout(worker.timer);
    this.#workers.delete(worker);
    this.#waiting.unshift(...worker.jobs.splice(0));
    worker.process.kill('SIGKILL');
  }
}
