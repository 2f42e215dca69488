import type { ForgeKind } from '../forge.ts';
import { addressIn, repositoryIn, type Host } from '../hosts/host.ts';
import { WORDS } from './client.ts';

const PUBLIC_API = 'https://api.github.com';
const ENTERPRISE_VARIABLES = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

/** An API on this machine is a proxy or a tunnel, whose address says nothing about the site behind it. */
const isTunnel = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

function hostOfApi(kind: ForgeKind, api: URL, tokenVariables: readonly string[]): Host {
  const name = api.pathname === '/' ? api.host.replace(/^api\./, '') : api.host;
  const apiUrl = (api.origin + api.pathname).replace(/\/+$/, '');
  const canAskGh = /^[\w.:-]+$/.test(name) && !isTunnel(api);
  const tokenCommand = {
    print: canAskGh ? `gh auth token --hostname ${name}` : undefined,
    signIn: 'gh auth login',
  };
  return { kind, name, webUrl: `${api.protocol}//${name}`, apiUrl, tokenVariables, tokenCommand };
}

function apiOfWeb({ protocol, host, origin }: URL): URL {
  const hasApiSubdomain = host === 'github.com' || host.endsWith('.ghe.com');
  return new URL(hasApiSubdomain ? `${protocol}//api.${host}` : `${origin}/api/v3`);
}

/** The default host first. `GITHUB_TOKEN` belongs to that one alone. */
export function listHosts(kind: ForgeKind, urls: readonly string[], env: NodeJS.ProcessEnv): Host[] {
  const hint = `Set it to ${PUBLIC_API}, or to https://HOST/api/v3 for GitHub Enterprise Server.`;
  const api = addressIn(env, kind.urlVariable, WORDS, hint) ?? new URL(PUBLIC_API);
  return [
    {
      ...hostOfApi(kind, api, ['GITHUB_TOKEN', 'GH_TOKEN']),
      ...repositoryIn(env, 'GITHUB_REPOSITORY'),
      ...(isTunnel(api) && { alias: 'github.com' }),
    },
    ...urls.map((url) => hostOfApi(kind, apiOfWeb(new URL(url)), ENTERPRISE_VARIABLES)),
  ];
}
