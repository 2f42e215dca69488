import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync } from 'node:fs';
import { devNull } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { AssayError } from '#contract/errors.ts';

export interface GitOptions {
  /** Any other exit code throws `GIT_FAILED`. By default only 0. */
  expectedExitCodes?: readonly number[];
  input?: Buffer | string;
  /** An undefined value removes the variable. */
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Is given standard output as it arrives. */
  onOutput?: (chunk: Buffer) => void;
  /** Keeps git and its helpers off the terminal, where ssh would otherwise wait for a passphrase. */
  detached?: boolean;
}

export interface GitResult {
  exitCode: number;
  stdout: Buffer;
  stderr: string;
}

/** How a git that is too old for an option ends. */
export const USAGE_EXIT_CODE = 129;

// The branch under review can supply hooks. Newer gits also run hooks that are defined in config.
const HOOK_EVENTS = ['post-checkout', 'post-index-change', 'reference-transaction', 'pre-auto-gc'];
const FIXED_CONFIG = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'gc.auto=0',
  'maintenance.auto=false',
  ...HOOK_EVENTS.map((event) => `hook.${event}.enabled=false`),
].flatMap((setting) => ['-c', setting]);

// When Assay starts inside a hook, these point at the caller's repository and win over the working directory.
const REDIRECTING_VARIABLES =
  /^GIT_(DIR|WORK_TREE|IMPLICIT_WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|INTERNAL_SUPER_PREFIX|CONFIG|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|GRAFT_FILE|SHALLOW_FILE|REPLACE_REF_BASE|DIFF_OPTS|EXTERNAL_DIFF|(GLOB|NOGLOB|ICASE)_PATHSPECS)$/;

const FIXED_ENVIRONMENT = {
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};

// Windows would otherwise look in the repository before the PATH, and run a git.exe that the branch supplies.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';

/** The git program in one folder, with hooks off and the caller's repository variables removed. */
export class Git {
  readonly program: string;
  readonly #cwd: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(program: string, cwd: string, env: NodeJS.ProcessEnv = {}) {
    this.program = program;
    this.#cwd = cwd;
    this.#env = env;
  }

  with(env: NodeJS.ProcessEnv): Git {
    return new Git(this.program, this.#cwd, { ...this.#env, ...env });
  }

  spawn(args: readonly string[], { env, signal, detached }: GitOptions = {}): ChildProcessWithoutNullStreams {
    const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTING_VARIABLES.test(name));
    const child = spawn(this.program, [...FIXED_CONFIG, ...args], {
      cwd: this.#cwd,
      env: { ...Object.fromEntries(inherited), ...FIXED_ENVIRONMENT, ...this.#env, ...env },
      signal,
      detached: detached && process.platform !== 'win32',
      windowsHide: true,
    });
    // Git may exit before it reads its input; the exit code then says why.
    child.stdin.on('error', () => undefined);
    return child;
  }

  async run(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    // Starting a program stops this one for milliseconds, so requests that need none are answered first.
    await nextTurn();
    const child = this.spawn(args, options);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    if (options.onOutput) child.stdout.on('data', options.onOutput);
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
    child.stdin.end(options.input);
    const exitCode = await new Promise<number>((resolve, reject) => {
      child.on('error', (cause) =>
        reject(options.signal?.aborted ? options.signal.reason : this.#missing(cause)),
      );
      child.on('close', (code) => resolve(code ?? -1));
    });
    const result = { exitCode, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
    if (!(options.expectedExitCodes ?? [0]).includes(exitCode)) throw gitFailed(args, result);
    return result;
  }

  /** For output that is ids or names, without its last line ending. */
  async text(args: readonly string[], options?: GitOptions): Promise<string> {
    return (await this.run(args, options)).stdout.toString().replace(/\n$/, '');
  }

  #missing(cause: NodeJS.ErrnoException): AssayError {
    // The system reports a missing folder just as it does a missing program.
    if (!existsSync(this.#cwd)) {
      return new AssayError('PATH_NOT_FOUND', `The folder ${this.#cwd} no longer exists.`, {
        hint: 'If the repository has moved, open it in its new place.',
        cause,
      });
    }
    const why = cause.code === 'ENOENT' ? 'no such program was found' : cause.message;
    return new AssayError('GIT_MISSING', `Assay could not run "${this.program}": ${why}.`, {
      hint: 'Install git and put it on your PATH, or name the program in ASSAY_GIT or the gitPath setting.',
      cause,
    });
  }
}

/** Git's own account of a failure, on one line and without credentials. */
export function gitComplaint({ stderr, exitCode }: GitResult): string {
  const lines = stderr.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('hint:'));
  const text = lines.slice(0, 4).map((line) => line.replace(/^(fatal|error): /, '').trim());
  // A line that starts with a capital starts a sentence, whether or not git ended the one before.
  const sentences = text
    .join('\n')
    .replace(/(?<![.:,;!?])\n(?=[A-Z])/g, '. ')
    .replaceAll('\n', ' ');
  return sentences.replace(/(\w+:\/\/)[^\s/]+@/g, '$1') || `it ended with code ${exitCode}`;
}

function gitFailed(args: readonly string[], result: GitResult): AssayError {
  const verb = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  return new AssayError('GIT_FAILED', `git ${verb} failed: ${gitComplaint(result)}`, {
    hint: 'Fix what git reports, then try again. `git status` and `git fsck` show the state of the repository.',
  });
}
