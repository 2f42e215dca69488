import { resolve } from 'node:path';
import type { Command } from 'commander';
import { AssayError } from '#contract/errors.ts';
import type { Client } from '#contract/index.ts';
import type { App } from '../../api/index.ts';
import { printNote } from './output.ts';

export interface Session {
  app: App;
  client: Client;
  /** `-C DIR`, or the working directory. */
  dir: string;
  /** Aborts on the first Ctrl-C or termination signal; a second one ends the process at once. */
  signal: AbortSignal;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;
/** One Ctrl-C can arrive several times: from the terminal, from npm and from the launcher. */
const ECHO_MS = 1000;

function stopSignal(): AbortSignal {
  const stop = new AbortController();
  const onSignal = (): void => {
    stop.abort(
      new AssayError('CANCELLED', 'Stopped before it finished.', { hint: 'Run the command again.' }),
    );
    setTimeout(() => STOP_SIGNALS.forEach((name) => process.off(name, onSignal)), ECHO_MS).unref();
  };
  for (const name of STOP_SIGNALS) process.on(name, onSignal);
  return stop.signal;
}

function directoryOf(command: Command): string {
  try {
    return resolve(command.optsWithGlobals<{ C?: string }>().C ?? '.');
  } catch (cause) {
    // Entering or exiting a review removes the folders that the other commit lacks.
    throw new AssayError('PATH_NOT_FOUND', 'The folder that this shell is in no longer exists.', {
      hint: 'Change to the top of the repository, then try again.',
      cause,
    });
  }
}

/** Runs a command's work against the engine, which is loaded only now so that `--help` stays quick. */
export async function withSession<Result>(
  command: Command,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { App, connectInProcess } = await import('../../api/index.ts');
  const app = new App();
  process.on('uncaughtExceptionMonitor', (error) => app.log.record('crash', error));
  const signal = stopSignal();
  try {
    const client = connectInProcess({ app, platform: { kind: 'terminal' } });
    return await work({ app, client, dir: directoryOf(command), signal });
  } finally {
    await app.close();
    for (const notice of app.notices) printNote(notice);
  }
}

/** From now on, says when a rate limit is being waited out. */
export async function printWaits({ client, signal }: Session): Promise<void> {
  const waits = await client.pulls.waits(undefined, { signal });
  void (async () => {
    for await (const sentence of waits) printNote(sentence);
  })();
}
