import { once } from 'node:events';
import { homedir } from 'node:os';
import { spawn } from 'cross-spawn';
import { AssayError } from '#contract/errors.ts';
import { fillIn, parseEditorCommand, type FilePlace } from './command.ts';

export interface RunningEditor {
  /** Rejects if the program ends in failure. Many editors stay for hours, and outlive Assay. */
  ended(): Promise<void>;
}

export async function launchEditor(
  command: string,
  place: FilePlace,
  env: NodeJS.ProcessEnv,
): Promise<RunningEditor> {
  const { program, args } = parseEditorCommand(command);
  const child = spawn(program, fillIn(args, place), {
    // Not the repository, where a relative name would find a program that the branch supplies.
    cwd: homedir(),
    // An editor built on Electron would start as plain Node.
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    detached: process.platform !== 'win32',
    stdio: 'ignore',
  });
  child.unref();
  const notStarted = (cause: unknown): never => {
    throw new AssayError('EDITOR_NOT_STARTED', `The editor "${program}" could not be started.`, {
      hint: 'Put it on your PATH, or give its full path in Settings, under General.',
      cause,
    });
  };
  // On Windows, a missing program is only reported once cmd.exe has looked for it.
  const exit = once(child, 'exit').catch(notStarted);
  await Promise.race([once(child, 'spawn').catch(notStarted), exit]);
  return {
    async ended() {
      const [code]: unknown[] = await exit;
      if (!code) return;
      throw new AssayError('EDITOR_FAILED', `The editor "${program}" ended with exit code ${Number(code)}.`, {
        hint: 'Try the command in a terminal. An editor that needs a terminal must be started through one.',
      });
    },
  };
}
