import type { ChildProcess } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from 'cross-spawn';
import { endProcessTree, startWatchdog, type Watchdog } from '../../gates/index.ts';
import { AgentError } from './failures.ts';

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** Leaves room for a banner. */
const MAX_JUNK_LINES = 200;
const KEPT_CHARACTERS = 300;
/** A process that the agent left behind can hold its output open. */
const DRAIN_MS = 500;

export interface Launch {
  path: string;
  args: readonly string[];
  env: NodeJS.ProcessEnv;
  /** How long it may print no message. */
  silenceMs: number;
}

function parseObject(line: string): object | null {
  try {
    return line.trimStart().startsWith('{') ? (JSON.parse(line) as object) : null;
  } catch {
    return null;
  }
}

/** An agent's program, run in an empty folder, that reads and writes one JSON object a line. */
export class AgentProcess implements AsyncDisposable {
  /** For files that the agent is pointed to. Only this user can enter it. */
  readonly scratch: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly #closing = new AbortController();
  readonly #launch: Launch;
  readonly #watchdog: Watchdog;
  readonly #failure = Promise.withResolvers<never>();
  #child: ChildProcess | undefined;
  #silence: NodeJS.Timeout | undefined;
  #lastWords = '';

  static async prepare(launch: Launch): Promise<AgentProcess> {
    const prepared = new AgentProcess(launch, await startWatchdog());
    // Agents look for plugins in every folder above theirs, up to the root of a repository. This makes one.
    await prepared.writeFile('.git/HEAD', 'ref: refs/heads/main\n');
    for (const folder of ['.git/objects', '.git/refs', 'empty']) await mkdir(join(prepared.scratch, folder));
    return prepared;
  }

  private constructor(launch: Launch, watchdog: Watchdog) {
    this.#launch = launch;
    this.#watchdog = watchdog;
    this.scratch = watchdog.folder;
    this.cwd = join(watchdog.folder, 'empty');
    this.env = launch.env;
    this.failed.catch(() => undefined);
  }

  /** Rejects when the process ends, hangs or prints junk. It never resolves. */
  get failed(): Promise<never> {
    return this.#failure.promise;
  }

  get closed(): AbortSignal {
    return this.#closing.signal;
  }

  fail(error: unknown): void {
    this.#failure.reject(error);
  }

  /** `name` is relative to the scratch folder. Returns the full path. */
  async writeFile(name: string, text: string): Promise<string> {
    const path = join(this.scratch, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
    return path;
  }

  start(args: readonly string[], env: NodeJS.ProcessEnv, onMessage: (message: object) => void): void {
    if (this.closed.aborted) return;
    const child = spawn(this.#launch.path, [...this.#launch.args, ...args], {
      cwd: this.cwd,
      env: { ...this.env, ...env, PWD: this.cwd },
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.#child = child;
    this.#watchdog.watch(child.pid ?? null);
    const seconds = this.#launch.silenceMs / 1000;
    this.#silence = setTimeout(
      () => this.#failWith('silent', `nothing came for ${seconds} s`),
      seconds * 1000,
    );

    let [bytes, messages, junkLines] = [0, 0, 0];
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#remember(text));
    child.stdout.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_OUTPUT_BYTES) this.#failWith('junk', 'more than 64 MB');
    });
    createInterface({ input: child.stdout }).on('line', (line) => {
      const message = parseObject(line);
      if (!message) {
        this.#remember(`${line}\n`);
        if (line.trim() !== '' && ++junkLines > MAX_JUNK_LINES) this.#failWith('junk');
        return;
      }
      messages++;
      this.#silence?.refresh();
      try {
        onMessage(message);
      } catch {
        this.fail(new AgentError('junk', line));
      }
    });
    const onEnd = (code: number | null, signal: string | null): void => {
      if (code === 0 && messages === 0 && junkLines > 0) this.#failWith('junk');
      else this.#failWith('crashed', signal ?? `exit code ${code}`);
    };
    child.on('error', ({ message }) => this.#failWith('crashed', message));
    child.on('exit', (code, signal) => setTimeout(onEnd, DRAIN_MS, code, signal).unref());
    child.on('close', onEnd);
  }

  send(message: object): void {
    this.#silence?.refresh();
    this.#child?.stdin?.write(`${JSON.stringify(message)}\n`);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearTimeout(this.#silence);
    this.#silence = undefined;
    this.#closing.abort();
    const child = this.#child;
    // Windows soon reuses the id of a process that has ended.
    const isReachable = process.platform !== 'win32' || child?.exitCode === null;
    if (child?.pid !== undefined && isReachable) await endProcessTree(child.pid);
    child?.stdio.forEach((stream) => stream?.destroy());
    this.#watchdog.watch(null);
    await this.#watchdog[Symbol.asyncDispose]();
  }

  #remember(text: string): void {
    this.#lastWords = (this.#lastWords + stripVTControlCharacters(text)).slice(-KEPT_CHARACTERS);
  }

  #failWith(kind: AgentError['kind'], detail = ''): void {
    this.fail(new AgentError(kind, [detail, this.#lastWords.trim()].filter(Boolean).join('. ')));
  }
}
