import type { ForgeKind } from '../forge.ts';
import { addressIn, hostAt, repositoryIn, type Host } from '../hosts/host.ts';
import { WORDS } from './client.ts';

const API_PATH = '/api/v1';
const PUBLIC = ['https://codeberg.org', 'https://gitea.com'];

/** `GITEA_TOKEN` belongs to `GITEA_URL`, or in Gitea Actions to the job's own server. With neither it goes nowhere. */
export function listHosts(kind: ForgeKind, urls: readonly string[], env: NodeJS.ProcessEnv): Host[] {
  const hint = 'Set it to the server’s web address, such as https://git.example.com.';
  // Both describe the job in GitHub's variables.
  const isInActions = env.GITEA_ACTIONS === 'true' || env.FORGEJO_ACTIONS === 'true';
  const ofJob = isInActions ? addressIn(env, 'GITHUB_SERVER_URL', WORDS, hint) : null;
  const named = addressIn(env, kind.urlVariable, WORDS, hint) ?? ofJob;
  const first = named && {
    ...hostAt(kind, named, API_PATH, ['GITEA_TOKEN']),
    ...(isInActions && repositoryIn(env, 'GITHUB_REPOSITORY')),
  };
  // The job's server is listed even where `GITEA_URL` names another, or it would be taken for GitHub.
  const others = [ofJob ?? [], urls, PUBLIC].flat().map((url) => hostAt(kind, new URL(url), API_PATH, []));
  return first ? [first, ...others] : others;
}
