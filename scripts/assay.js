import { prepareCheckout } from './checkout/prepare.js';

await prepareCheckout();
// npm moves to the package's folder, but paths on the command line are relative to the folder that the user ran it in.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../bin/assay.js');
