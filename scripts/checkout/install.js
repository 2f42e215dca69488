import { existsSync, readFileSync, rmSync } from 'node:fs';
import { bundledNode, nodeIsRecentEnough } from '../../bin/node-runtime.js';
import { exitWithError, inCheckout, runScript, printStatus } from './run.js';

const RECORD = 'node_modules/.package-lock.json';
/** A global install passes these to its scripts, where they would make this install global too. */
const OUTER_SETTINGS = /^npm_config_(global|location|prefix|install_links|allow_scripts|dry_run)$/i;

const packagesOf = (lockFile) => JSON.parse(readFileSync(inCheckout(lockFile), 'utf8')).packages;

/** npm writes its record of node_modules last, so an install that was cut short has none. */
export function isInstalled() {
  if (!existsSync(inCheckout(RECORD)) || !(nodeIsRecentEnough() || bundledNode())) return false;
  const installed = packagesOf(RECORD);
  return Object.entries(packagesOf('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

function runNpm(args, adviceOnFailure) {
  const npm = process.env.npm_execpath;
  if (!npm) exitWithError('', 'Run this through npm, as in `npm run setup`.');
  const { ok, output } = runScript(npm, [...args, '--loglevel=error'], {
    // The bundled Node is about to be replaced, so npm runs on the one that started it.
    node: process.env.npm_node_execpath ?? process.execPath,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_SETTINGS.test(name))),
  });
  if (!ok) exitWithError(output, `The install failed. ${adviceOnFailure}`);
}

const CLEAN_INSTALL = ['ci', '--include=dev', '--include=optional'];

export function install() {
  printStatus('Installing packages and compiling the parser. The first time, this takes a minute or two…');
  runNpm(CLEAN_INSTALL, 'It needs the npm registry, Python 3, make and a C++ compiler.');
}

/** Enough to build the bundles, but not to run them: the parser is not compiled. */
export function installBuildTools() {
  printStatus('Installing the build tools…');
  runNpm([...CLEAN_INSTALL, '--ignore-scripts'], 'It needs the npm registry.');
  if (!nodeIsRecentEnough())
    runNpm(['rebuild', 'node'], 'It needs the npm registry, or Node 22.19 or later.');
  // Without its record this counts as cut short, so the next set-up installs in full.
  rmSync(inCheckout(RECORD), { force: true });
}
