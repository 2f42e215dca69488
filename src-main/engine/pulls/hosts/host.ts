import { AssayError, problemOf } from '#contract/errors.ts';
import type { ForgeWords, HostAccess } from '#contract/forges.ts';
import type { KeyStore } from '../../platform/settings/index.ts';

/** As much of a kind of forge as it takes to find a repository on one, and to word a failure. */
export interface HostKind {
  words: ForgeWords;
  /** The variable that names a server. */
  urlVariable: string;
  /** Whether a repository's owner may be a path, as in `group/subgroup`. */
  hasSubgroups: boolean;
  /** What stands between the repository and the number in a pull request's URL, such as `pull`. */
  pullPath: string;
  /** What a token needs, as the end of "Give the token …". */
  tokenNeeds: { read: string; write: string };
}

/** A server that the user named, or a forge's public one, and that may therefore be given a token. */
export interface Host {
  kind: HostKind;
  /** As in its web address, with any port. */
  name: string;
  /** With the path that it is installed under, if any, and no slash at the end. */
  webUrl: string;
  apiUrl: string;
  /** A variable belongs to one host, the one that its value was given for. */
  tokenVariables: readonly string[];
  /** One of those variables is set. */
  hasTokenInEnv?: boolean;
  /** A program that prints the token, and the command that signs in to it. */
  tokenCommand?: { print: string | undefined; signIn: string };
  /** Another host name that remotes know it by, as when it is reached through a tunnel. */
  alias?: string;
  /** The repository that the environment names on it, as in a CI job. It comes before the remotes. */
  repository?: { variable: string; path: string };
}

/** A repository on a forge. */
export interface HostedRepo {
  host: Host;
  /** With subgroups, a path. */
  owner: string;
  name: string;
  /** The git remote that leads to it, if one does. */
  remote: string | null;
  /** It is not the repository that a bare number would mean in this clone. */
  isForeign?: boolean;
}

export const repositoryUrl = ({ host, owner, name }: HostedRepo): string => `${host.webUrl}/${owner}/${name}`;

/** The address that a variable holds. Null where it is unset or empty. */
export function addressIn(
  env: NodeJS.ProcessEnv,
  variable: string,
  { kind }: ForgeWords,
  hint: string,
): URL | null {
  const value = env[variable]?.trim();
  if (!value) return null;
  const url = URL.parse(value);
  if (url && /^https?:$/.test(url.protocol) && !url.username) return url;
  throw new AssayError(
    `${kind.toUpperCase()}_URL_INVALID`,
    `${variable} is not a plain http:// or https:// address.`,
    { hint },
  );
}

/** For a forge whose API lies at `apiPath` under its web address. `url` may be either of the two. */
export function hostAt(kind: HostKind, url: URL, apiPath: string, tokenVariables: readonly string[]): Host {
  const typed = (url.origin + url.pathname).replace(/\/+$/, '');
  const webUrl = typed.endsWith(apiPath) ? typed.slice(0, -apiPath.length) : typed;
  return { kind, name: url.host, webUrl, apiUrl: webUrl + apiPath, tokenVariables };
}

export function repositoryIn(env: NodeJS.ProcessEnv, variable: string): Pick<Host, 'repository'> {
  const path = env[variable]?.trim();
  return path ? { repository: { variable, path } } : {};
}

export const tokenAccount = ({ kind, name }: Host): string => `${kind.words.kind}:${name}`;

/** The environment, the keychain, then the forge's own program. Null with none of them. */
export async function findToken(keys: KeyStore, host: Host): Promise<string | null> {
  const command = host.tokenCommand?.print;
  try {
    return await keys.get({ account: tokenAccount(host), variables: host.tokenVariables, command });
  } catch (error) {
    // The program is missing, or not signed in to this host.
    if (problemOf(error).code === 'KEY_COMMAND_FAILED') return null;
    throw error;
  }
}

export async function describeAccess(keys: KeyStore, host: Host): Promise<HostAccess> {
  const stored = await keys.stored({ account: tokenAccount(host), variables: host.tokenVariables });
  return {
    host: host.name,
    tokenSource: stored?.source ?? ((await findToken(keys, host)) === null ? null : 'command'),
    tokenVariable: host.tokenVariables[0] ?? '',
  };
}
