import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import type { Repo } from '../../git/index.ts';

const TIMEOUT_MS = 5000;

/**
 * The host that the user's SSH configuration maps `alias` to, or `alias` itself. `ssh -G` connects to nothing.
 * Only the user's own ssh command is run, never the repository's: this happens as soon as a repository is opened.
 */
export async function resolveSshAlias({ git }: Repo, alias: string): Promise<string> {
  if (!/^\w[\w.-]*$/.test(alias)) return alias;
  const { GIT_SSH_COMMAND, GIT_SSH = 'ssh' } = process.env;
  const command =
    GIT_SSH_COMMAND ||
    (await git.text(['config', '--global', '--includes', '--get', 'core.sshCommand'], {
      expectedExitCodes: [0, 1, 128],
    }));
  const options = { timeout: TIMEOUT_MS, cwd: homedir(), windowsHide: true };
  const run = promisify(execFile);
  const asked = command
    ? run(`${command} -G ${alias}`, { ...options, shell: true })
    : run(GIT_SSH, ['-G', alias], options);
  const { stdout } = await asked.catch(() => ({ stdout: '' }));
  return /^hostname (\S+)/m.exec(stdout)?.[1] ?? alias;
}
