import { tmpdir } from 'node:os';
import { AssayError } from '#contract/errors.ts';
import { expandTypedPath } from './complete-path.ts';
import { Git } from './run.ts';

const ANSWER_WITHIN_MS = 10_000;

/** The program that `typed` names, as it should be stored. Fails unless it answers as git does. */
export async function requireGitProgram(typed: string): Promise<string> {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const program = /[\\/]/.test(unquoted) ? expandTypedPath(unquoted) : unquoted;
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const hint = 'Give the full path of git, or leave it empty to use the one on your PATH.';
  const printed = await new Git(program, tmpdir()).text(['version'], { signal }).catch((cause: unknown) => {
    if (cause instanceof AssayError && cause.code === 'GIT_MISSING')
      throw new AssayError('SETTINGS_INVALID', cause.message, { hint, cause });
    return '';
  });
  if (printed.startsWith('git version')) return program;
  throw new AssayError('SETTINGS_INVALID', `"${program}" does not answer as git does.`, { hint });
}
