// The GitHub Action's first step. It starts on Node 20, and tells the next steps which Node runs Assay's source.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { bundledNode } from '../bin/node-runtime.js';
import { exitWithError, inCheckout } from './checkout/run.js';

/** A step's `env` reaches every step of a composite action, and packages' install scripts must not see its keys. */
const NEEDED_TO_INSTALL =
  /^(PATH|HOME|TMPDIR|LANG|CC|CXX|PYTHON|(HTTPS?|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|NPM_CONFIG_\w+)$/i;

if (process.platform === 'win32') exitWithError('', 'The action needs a Linux or macOS runner.');

const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => NEEDED_TO_INSTALL.test(name)));
// In Assay's own folder, so that the pull request's .npmrc does not apply.
const { status, error } = spawnSync('npm', ['ci', '--omit=dev', '--include=optional', '--loglevel=error'], {
  cwd: inCheckout(),
  env,
  stdio: 'inherit',
});
const node = bundledNode();
if (status !== 0 || !node) {
  exitWithError(
    error?.message ?? '',
    'The install failed. It needs npm and its registry, Python 3, make and a C++ compiler.',
  );
}

const { version } = JSON.parse(readFileSync(inCheckout('package.json'), 'utf8'));
appendFileSync(process.env.GITHUB_OUTPUT, `node=${node}\nversion=${version}\n`);
