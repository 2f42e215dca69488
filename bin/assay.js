#!/usr/bin/env node
// Starts on Node 20, where Assay itself cannot run, and hands over to a newer Node if need be.
import { spawn } from 'node:child_process';
import module from 'node:module';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';
import { bundledNode, nodeIsRecentEnough } from './node-runtime.js';

const COULD_NOT_RUN = 2;

function fail(message, hint) {
  console.error(`assay: ${message}\n${hint}`);
  process.exit(COULD_NOT_RUN);
}

async function runHere() {
  if (process.env.ASSAY_RELAUNCHED) {
    delete process.env.ASSAY_RELAUNCHED;
    // The channel closes even when the launcher is killed outright, so the two end as one process would.
    process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
    process.channel?.unref();
  }
  module.enableCompileCache();
  await import('../out/main/cli.js').catch((error) => {
    fail(
      `Assay could not load: ${error.message}`,
      'In a checkout, run `npm run setup`. Otherwise reinstall Assay.',
    );
  });
}

function relaunch() {
  const node = bundledNode();
  if (!node) {
    fail(
      `Assay needs Node 22.19 or later. This is ${process.version}, and the optional "node" package is not installed.`,
      'Update Node, or reinstall Assay with optional packages and install scripts allowed.',
    );
  }
  const child = spawn(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, ASSAY_RELAUNCHED: '1' },
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) {
    // A Windows console signals both processes, and `kill` there would end the child before it had cleaned up.
    process.on(signal, () => process.platform === 'win32' || child.kill(signal));
  }
  child.on('error', (error) => fail(`Assay could not start ${node}: ${error.message}`, 'Reinstall Assay.'));
  child.on('exit', (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}

if (nodeIsRecentEnough()) await runHere();
else relaunch();
