import { CommanderError } from 'commander';
import { COULD_NOT_RUN, problemOf, type Problem } from '#contract/errors.ts';
import { printProblem } from './output.ts';
import { createProgram } from './program.ts';

const LINGER_MS = 3000;

// Read from the raw arguments, since the failure may be that they do not parse.
const wantsJson = process.argv.some(
  (arg, at, args) => arg === '--format=json' || (arg === 'json' && args[at - 1] === '--format'),
);

function usageProblem(error: CommanderError): Problem {
  return {
    code: 'USAGE',
    message: error.message.replace(/^error: /, ''),
    hint: 'Add --help to see the options.',
  };
}

function fail(error: unknown): void {
  printProblem(error instanceof CommanderError ? usageProblem(error) : problemOf(error), wantsJson);
  process.exitCode = COULD_NOT_RUN;
}

/** Work that a disconnected client left running must not keep a finished command alive. */
function exitOnceWritten(): void {
  const flushed = (stream: NodeJS.WriteStream): Promise<unknown> =>
    new Promise((resolve) => stream.write('', resolve));
  setTimeout(() => {
    void Promise.all([process.stdout, process.stderr].map(flushed)).then(() => process.exit());
  }, LINGER_MS).unref();
}

// A reader such as `head` may close the pipe early, which must not change the verdict's exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Node's own exit code for a crash is 1, which would read as a verdict.
process.on('uncaughtException', (error) => {
  if (process.env.ASSAY_DEBUG) console.error(error);
  fail(error);
  process.exit();
});

// Set when the desktop app's binary runs this. Passed on, it would turn an Electron editor into plain Node too.
delete process.env.ELECTRON_RUN_AS_NODE;
// That binary would also take a repository's `*.asar` file for a folder.
process.noAsar = true;

createProgram()
  // Left to guess, commander takes that binary for a packaged app, whose arguments start one place earlier.
  .parseAsync(process.argv, { from: 'node' })
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError && error.exitCode === 0)) fail(error);
  })
  .finally(exitOnceWritten);
