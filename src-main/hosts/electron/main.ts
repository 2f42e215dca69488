import { join } from 'node:path';
import { app as electronApp, dialog } from 'electron';
import type { LaunchParams } from '#contract/bridge.ts';
import { problemOf } from '#contract/errors.ts';
import { describeSaved } from '#contract/review-mode.ts';
import { App, closeRepo, connectInProcess } from '../../api/index.ts';
import { parseLaunchArguments } from '../launch-arguments.ts';
import { runAsCommandLine } from './command-line.ts';
import { acceptConnections } from './connection.ts';
import { adoptLoginEnvironment } from './login-environment.ts';
import { installMenu } from './menu.ts';
import { registerPageScheme, servePage } from './page.ts';
import { Windows } from './windows.ts';

function showProblem(error: unknown): void {
  const { message, hint } = problemOf(error);
  dialog.showErrorBox(message, hint);
}

/** With the window gone, a native box is the only place left to say where the user's edits were saved. */
async function leave(app: App, root: string): Promise<void> {
  const { savedBranches } = await closeRepo(app, root);
  if (savedBranches.length > 0)
    await dialog.showMessageBox({ type: 'info', message: describeSaved(savedBranches) });
}

function run(app: App, launch: LaunchParams): void {
  const client = connectInProcess({ app, platform: { kind: 'desktop' } });
  const windows = new Windows(client, (root) => leave(app, root).catch(showProblem));

  registerPageScheme();
  // Settings that cannot be read are reported by the page.
  const settings = client.settings.get().catch(() => undefined);
  const ready = Promise.all([settings, electronApp.whenReady(), adoptLoginEnvironment()]).then(
    ([stored, , slowShell]) => {
      servePage();
      acceptConnections(app, windows);
      installMenu(() => windows.show({}), stored?.keybindings);
      if (slowShell)
        void dialog.showMessageBox({ type: 'warning', message: slowShell.message, detail: slowShell.hint });
    },
  );
  const show = (what: LaunchParams): void => void ready.then(() => windows.show(what), showProblem);

  show(launch);
  // A drop on the Dock icon, which may come before the app is ready.
  electronApp.on('open-file', (event, path) => {
    event.preventDefault();
    show({ repo: path });
  });
  electronApp.on('second-instance', (_event, _argv, _cwd, data) => show(data as LaunchParams));
  electronApp.on('activate', () => show({}));
  electronApp.on('window-all-closed', () => {
    if (process.platform !== 'darwin') electronApp.quit();
  });
  electronApp.on('will-quit', (event) => {
    event.preventDefault();
    void windows
      .settled()
      .then(() => app.close())
      .catch(showProblem)
      .finally(() => electronApp.exit());
  });
}

function start(launch: LaunchParams): void {
  const app = new App();
  process.on('uncaughtExceptionMonitor', (error) => app.log.record('crash', error));
  // Windows shows notifications only under the id of the installer's shortcut: `appId` in electron-builder.yml.
  if (process.platform === 'win32') electronApp.setAppUserModelId('app.assay-review.desktop');
  // The lock belongs to this folder, so each ASSAY_HOME has one instance.
  electronApp.setPath('userData', join(app.home, 'desktop'));
  if (electronApp.requestSingleInstanceLock(launch)) run(app, launch);
  else electronApp.quit();
}

// Electron would take a repository's `*.asar` file for a folder. The app itself is not in an archive.
process.noAsar = true;

// Unpackaged, the first argument that is no switch names the app's own folder.
const given = process.argv.slice(1);
const args = electronApp.isPackaged ? given : given.slice(given.findIndex((arg) => !arg.startsWith('-')) + 1);

const exitCode = runAsCommandLine(args);
if (exitCode === null) start(parseLaunchArguments(args));
else electronApp.exit(exitCode);
