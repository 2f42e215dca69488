import { AssayError, problemOf } from '#contract/errors.ts';
import type { GitHubAccess } from '#contract/pulls.ts';
import type { Settings } from '#contract/settings.ts';
import type { KeyStore } from '../../platform/settings/index.ts';

/** A server that the user named, and that may therefore be given a token. */
export interface Host {
  /** As in its web address, with any port. */
  name: string;
  webUrl: string;
  apiUrl: string;
  tokenVariables: readonly string[];
}

const PUBLIC_API = 'https://api.github.com';
const ENTERPRISE_VARIABLES = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

function addressIn(variable: string, value: string): URL {
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && !url.username) return url;
  throw new AssayError('GITHUB_URL_INVALID', `${variable} is not a plain http:// or https:// address.`, {
    hint: `Set it to ${PUBLIC_API}, or to https://HOST/api/v3 for GitHub Enterprise Server.`,
  });
}

function hostOfApi(api: URL, tokenVariables: readonly string[]): Host {
  const name = api.pathname === '/' ? api.host.replace(/^api\./, '') : api.host;
  const apiUrl = (api.origin + api.pathname).replace(/\/+$/, '');
  return { name, webUrl: `${api.protocol}//${name}`, apiUrl, tokenVariables };
}

function apiOfWeb({ protocol, host, origin }: URL): URL {
  const hasApiSubdomain = host === 'github.com' || host.endsWith('.ghe.com');
  return new URL(hasApiSubdomain ? `${protocol}//api.${host}` : `${origin}/api/v3`);
}

/** The default host first. `GITHUB_TOKEN` belongs to that one alone. */
export function trustedHosts(
  { githubEnterpriseUrls = [] }: Settings,
  env: NodeJS.ProcessEnv,
): [Host, ...Host[]] {
  const api = addressIn('GITHUB_API_URL', env.GITHUB_API_URL?.trim() || PUBLIC_API);
  const first = hostOfApi(api, ['GITHUB_TOKEN', 'GH_TOKEN']);
  const others = githubEnterpriseUrls
    .map((url) => hostOfApi(apiOfWeb(new URL(url)), ENTERPRISE_VARIABLES))
    .filter(({ name }) => name !== first.name);
  return [first, ...others];
}

/** An API on this machine is a proxy or a tunnel, whose address says nothing about the site behind it. */
export function isTunnel({ apiUrl }: Host): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(apiUrl).hostname);
}

export function untrustedHost(name: string): AssayError {
  return new AssayError('GITHUB_HOST_UNTRUSTED', `${name} is not one of your GitHub hosts.`, {
    hint: `If it is your GitHub Enterprise server, add https://${name} to the setting githubEnterpriseUrls, or set GITHUB_API_URL.`,
  });
}

export const tokenAccount = ({ name }: Host): string => `github:${name}`;

/** The environment, the keychain, then `gh`. Null with none of them. */
export async function findToken(keys: KeyStore, host: Host): Promise<string | null> {
  const canAskGh = /^[\w.:-]+$/.test(host.name) && !isTunnel(host);
  const command = canAskGh ? `gh auth token --hostname ${host.name}` : undefined;
  try {
    return await keys.get({ account: tokenAccount(host), variables: host.tokenVariables, command });
  } catch (error) {
    // `gh` is missing, or not signed in to this host.
    if (problemOf(error).code === 'KEY_COMMAND_FAILED') return null;
    throw error;
  }
}

export async function describeAccess(keys: KeyStore, host: Host): Promise<GitHubAccess> {
  const stored = await keys.stored({ account: tokenAccount(host), variables: host.tokenVariables });
  return {
    host: host.name,
    tokenSource: stored?.source ?? ((await findToken(keys, host)) === null ? null : 'command'),
    tokenVariable: host.tokenVariables[0] ?? '',
  };
}
