import { shellEnv } from 'shell-env';
import type { Problem } from '#contract/errors.ts';

const SHELL_TIMEOUT_MS = 10_000;

const TOO_SLOW: Problem = {
  code: 'SHELL_TOO_SLOW',
  message: `Your login shell did not start within ${SHELL_TIMEOUT_MS / 1000} seconds.`,
  hint: 'Assay runs without its PATH and variables, so it may not find git, gh or your keys. Speed up the shell’s profile, or start Assay from a terminal.',
};

/** An app started from the Dock or a launcher lacks the shell's PATH and keys. Returns a problem if it gave up waiting. */
export async function adoptLoginEnvironment(): Promise<Problem | null> {
  const startedFromTerminal = process.env.TERM !== undefined;
  if (startedFromTerminal || process.platform === 'win32') return null;
  const timedOut = new Promise<null>((resolve) => setTimeout(resolve, SHELL_TIMEOUT_MS, null).unref());
  const login: Record<string, string> | null = await Promise.race([shellEnv().catch(() => ({})), timedOut]);
  if (login === null) return TOO_SLOW;
  for (const [name, value] of Object.entries(login)) {
    if (name === 'PATH' || process.env[name] === undefined) process.env[name] = value;
  }
  return null;
}
