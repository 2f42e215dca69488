import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { usersPath } from '../../gates/index.ts';

/** Assay's own secrets, and what would point an agent at the checkout. Its vendor's variables stay. */
const NOT_FOR_AGENTS =
  /^(ASSAY|NTFY|ACTIONS|GIT|GITLAB|GITEA|npm|NODE_CHANNEL)_|^(GH|GITHUB|CI_JOB)_\w*TOKEN$|^(INIT_CWD|OLDPWD|ELECTRON_RUN_AS_NODE|PATH)$/i;

/** Without relative folders and those that npm adds, where the branch could supply a program. */
function searchedFolders(env: NodeJS.ProcessEnv): string[] {
  return usersPath(env.PATH ?? env.Path ?? '').filter((folder) => isAbsolute(folder));
}

export function agentEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !NOT_FOR_AGENTS.test(name));
  return { ...Object.fromEntries(kept), PATH: searchedFolders(env).join(delimiter), NO_COLOR: '1' };
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The full path, or null. The current folder is never searched. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | null {
  const given = name.replace(/^~(?=[\\/])/, homedir);
  const paths = isAbsolute(given) ? [given] : searchedFolders(env).map((folder) => join(folder, given));
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  return paths.flatMap((path) => endings.map((ending) => path + ending)).find(isProgram) ?? null;
}
