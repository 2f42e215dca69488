import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { exitWithError, inCheckout, runScript, printStatus } from './run.js';

const SOURCE_FOLDERS = ['src-main', 'src-preload', 'src-renderer'];
const SOURCE_FILES = ['package-lock.json', 'electron.vite.config.ts'];
const STAMP = inCheckout('out', '.built');

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function isBuilt() {
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(inCheckout(folder), { recursive: true }).map((path) => inCheckout(folder, path)),
  );
  const builtAt = changedAt(STAMP);
  return [...SOURCE_FILES.map((file) => inCheckout(file)), ...inFolders].every(
    (path) => changedAt(path) <= builtAt,
  );
}

export function build() {
  printStatus('Building…');
  const startedAt = new Date();
  rmSync(STAMP, { force: true });
  const { ok, output } = runScript(inCheckout('node_modules/electron-vite/bin/electron-vite.js'), ['build']);
  if (!ok)
    exitWithError(output, 'The build failed. Fix the error above, or delete node_modules and try again.');
  // Dated to the start, so that a file saved during the build counts as newer.
  writeFileSync(STAMP, '');
  utimesSync(STAMP, startedAt, startedAt);
}
