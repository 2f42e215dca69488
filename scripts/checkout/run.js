import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { bundledNode } from '../../bin/node-runtime.js';

export const inCheckout = (...segments) => join(import.meta.dirname, '..', '..', ...segments);

/** Prints to stderr, since stdout may be needed for a JSON result. */
export const printStatus = (message) => console.error(`assay: ${message}`);

/** Runs a Node script in the checkout. Its output is shown only if it fails. */
export function runScript(script, args, options = {}) {
  const { node = bundledNode() ?? process.execPath, ...spawnOptions } = options;
  const result = spawnSync(node, [script, ...args], {
    cwd: inCheckout(),
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...spawnOptions,
  });
  return { ok: result.status === 0, output: `${result.stdout ?? ''}${result.stderr ?? result.error ?? ''}` };
}

export function exitWithError(output, message) {
  console.error(output);
  printStatus(message);
  process.exit(2);
}
