import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { LaunchParams } from '#contract/bridge.ts';
import { AssayError } from '#contract/errors.ts';
import { serveToBrowser, type BrowserOptions } from '../browser.ts';
import { runDesktop } from '../desktop.ts';
import { printNote } from '../output.ts';
import { withSession, type Session } from '../session.ts';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('A port is a number from 0 to 65535.');
}

function addBrowserOptions(command: Command): Command {
  return command
    .option('--port <number>', 'the port for the browser; 0 takes a free one', parsePort, 0)
    .option('--no-open', 'print the address, and start no browser');
}

/** The repository is checked here, so that a wrong path is reported in the terminal where it was typed. */
async function launchFor(
  { client, dir }: Session,
  path: string | undefined,
  command: Command,
): Promise<LaunchParams> {
  if (path === undefined && !('C' in command.optsWithGlobals())) return {};
  return { repo: (await client.repo.open({ path: resolve(dir, path ?? '.') })).root };
}

async function showApp(session: Session, launch: LaunchParams, options: BrowserOptions): Promise<void> {
  const desktop = options.open ? await runDesktop(launch, session.signal) : undefined;
  if (desktop?.ran) return;
  if (desktop) printNote(`assay: ${desktop.reason}, so the same app is served to your browser.`);
  if (desktop?.hint) printNote(desktop.hint);
  await serveToBrowser(session, launch, options);
}

export function addOpenCommands(program: Command): void {
  program
    .argument('[path]', 'open the app on the repository that holds this folder')
    .action((path: string | undefined, _options: unknown, command: Command) =>
      withSession(command, async (session) => {
        if (path !== undefined && /^[a-z]+$/.test(path) && !existsSync(resolve(session.dir, path))) {
          throw new AssayError('USAGE', `"${path}" is neither a command nor a folder.`, {
            hint: `The commands are ${program.commands.map((known) => known.name()).join(', ')}.`,
          });
        }
        await showApp(session, await launchFor(session, path, command), { port: 0, open: true });
      }),
    );

  addBrowserOptions(program.command('serve'))
    .description('serve the app to a browser on this machine, and print its address')
    .argument('[path]', 'a folder in the repository to open')
    .action((path: string | undefined, options: BrowserOptions, command: Command) =>
      withSession(command, async (session) =>
        serveToBrowser(session, await launchFor(session, path, command), options),
      ),
    );

  addBrowserOptions(program.command('demo'))
    .description('build a sample project with a flawed branch, and open it for review')
    .action((options: BrowserOptions, command: Command) =>
      withSession(command, async (session) => {
        const demo = await session.client.app.demo();
        printNote(`The demo project is in ${demo.repo}`);
        await showApp(session, demo, options);
      }),
    );
}
