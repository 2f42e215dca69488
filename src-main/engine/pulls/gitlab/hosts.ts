import type { ForgeKind } from '../forge.ts';
import { addressIn, hostAt, repositoryIn, type Host } from '../hosts/host.ts';
import { API_PATH, WORDS } from './client.ts';

const PUBLIC_URL = 'https://gitlab.com';
/** How `glab`, which reads the same token, names a server. */
const GLAB_VARIABLES = ['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST'];

/** GitLab's own tools take a bare host name too. */
function firstAddress(env: NodeJS.ProcessEnv, variables: readonly string[]): URL | null {
  const variable = variables.find((name) => env[name]?.trim());
  if (variable === undefined) return null;
  const value = env[variable]?.trim().replace(/^(?![a-z]+:\/\/)/i, 'https://');
  const hint = 'Set it to the server’s address, such as https://gitlab.example.com.';
  return addressIn({ [variable]: value }, variable, WORDS, hint);
}

/** `GITLAB_TOKEN` belongs to the one server that the environment names. */
export function listHosts(kind: ForgeKind, urls: readonly string[], env: NodeJS.ProcessEnv): Host[] {
  const job = firstAddress(env, ['CI_API_V4_URL', 'CI_SERVER_URL']);
  const named = firstAddress(env, ['GITLAB_URL']) ?? job ?? firstAddress(env, GLAB_VARIABLES);
  const first = hostAt(kind, named ?? new URL(PUBLIC_URL), API_PATH, ['GITLAB_TOKEN']);
  // A fork's pipeline runs in the fork, while its merge request is in the project that it targets.
  const ofJob = {
    ...repositoryIn(env, 'CI_PROJECT_PATH'),
    ...repositoryIn(env, 'CI_MERGE_REQUEST_PROJECT_PATH'),
  };
  return [
    { ...first, ...(job?.host === first.name && ofJob) },
    ...[...urls, PUBLIC_URL].map((url) => hostAt(kind, new URL(url), API_PATH, [])),
  ];
}
