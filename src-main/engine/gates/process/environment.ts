import { existsSync } from 'node:fs';
import { delimiter, dirname, join, sep } from 'node:path';
import { installedPath } from '../../platform/install/index.ts';
import { findSecrets } from '../../platform/secrets/index.ts';

const SECRET_NAME =
  /(KEYS?|TOKENS?|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)(_|$)|(^|_)(AUTH|PASS|PAT|JWT|DSN|COOKIE|WEBHOOK)(_|$)/i;
/** Ways to reach a secret or to steer later CI steps, and what a git hook or `npm run` leaves behind. */
const NOT_FOR_GATES = [
  /^(ASSAY|NTFY|ACTIONS|ELECTRON_RUN)_|^GITHUB_(ENV|PATH|OUTPUT|STATE|STEP_SUMMARY)$|_ASKPASS$/,
  /^GIT_(?!AUTHOR_|COMMITTER_|SSL_|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/,
  /^npm_(?!config_)|^npm_config_(local_prefix|prefix|global_prefix|loglevel|call|package)$/,
  /^(INIT_CWD|NODE|NODE_CHANNEL_\w+|FORCE_COLOR)$/,
  // With this, cmd would not find a project's own scripts, such as gradlew.
  /^NoDefaultCurrentDirectoryInExePath$/i,
];
const PROXY = /^(https?|all)_proxy$/i;

export interface GateEnvironment {
  variables: NodeJS.ProcessEnv;
  /** To mask, should a command print one that it found some other way. */
  secrets: string[];
}

/** npm puts its own folders first, and one of them holds the Node that ships with Assay. */
export function usersPath(path: string): string[] {
  const folders = path.split(delimiter).filter(Boolean);
  const lastOfNpm = folders.findLastIndex((folder) => folder.endsWith(`${sep}node-gyp-bin`));
  const own = installedPath('node_modules') + sep;
  return folders.filter((folder, index) => {
    const addedByNpm =
      index === lastOfNpm || (index < lastOfNpm && folder.endsWith(join('node_modules', '.bin')));
    return !addedByNpm && !folder.startsWith(own);
  });
}

/** The user's environment without its secrets. `ASSAY_GATE_ENV` lists variables to pass on all the same. */
export async function gateEnvironment(env: NodeJS.ProcessEnv): Promise<GateEnvironment> {
  const allowed = new Set(env.ASSAY_GATE_ENV?.split(/[\s,]+/));
  const variables: NodeJS.ProcessEnv = {};
  const secrets: string[] = [];
  for (const [name, value = ''] of Object.entries(env)) {
    const secret = SECRET_NAME.test(name) || (await findSecrets(value)).length > 0;
    if (secret) secrets.push(value);
    const removed = (secret && !PROXY.test(name)) || NOT_FOR_GATES.some((pattern) => pattern.test(name));
    // Windows spells it `Path`.
    if (allowed.has(name) || !removed) variables[/^path$/i.test(name) ? 'PATH' : name] = value;
  }
  // `CI` turns off watch modes and prompts.
  const fixed = { CI: 'true', NO_COLOR: '1', PYTHONDONTWRITEBYTECODE: '1', GIT_TERMINAL_PROMPT: '0' };
  return {
    variables: { ...variables, ...fixed, PATH: usersPath(variables.PATH ?? '').join(delimiter) },
    secrets,
  };
}

/** With the tools that are installed in `folder`, or above it within `root`, first on the PATH. */
export function withProjectTools(
  variables: NodeJS.ProcessEnv,
  root: string,
  folder: string,
): NodeJS.ProcessEnv {
  const scripts = process.platform === 'win32' ? 'Scripts' : 'bin';
  const tools: string[] = [];
  for (let at = folder; at.length >= root.length; at = dirname(at)) {
    tools.push(join(at, 'node_modules', '.bin'), join(at, '.venv', scripts), join(at, 'venv', scripts));
    if (at === root) break;
  }
  return { ...variables, PWD: folder, PATH: [...tools.filter(existsSync), variables.PATH].join(delimiter) };
}
