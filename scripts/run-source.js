// Sets the checkout up, then runs one of its TypeScript programs on a Node that can read it.
import { spawn } from 'node:child_process';
import { bundledNode } from '../bin/node-runtime.js';
import { prepareCheckout } from './checkout/prepare.js';
import { inCheckout } from './checkout/run.js';

const [program, ...args] = process.argv.slice(2);

await prepareCheckout();
const child = spawn(bundledNode() ?? process.execPath, [inCheckout(program), ...args], {
  // npm moves to the package's folder, but paths on the command line are relative to the folder that the user ran it in.
  cwd: process.env.INIT_CWD,
  stdio: 'inherit',
});
for (const signal of ['SIGINT', 'SIGTERM']) {
  // A Windows console signals both processes, and `kill` there would end the child before it had cleaned up.
  process.on(signal, () => process.platform === 'win32' || child.kill(signal));
}
child.on('exit', (code) => process.exit(code ?? 2));
