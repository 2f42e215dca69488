import { AssayError, problemOf } from '#contract/errors.ts';
import { forgeUrlsOf, forgeUrlsSetting } from '#contract/forges.ts';
import type { Settings } from '#contract/settings.ts';
import type { ForgeKind } from '../forge.ts';
import { FORGE_KINDS } from '../registry.ts';
import type { Host } from './host.ts';

const anyOf = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Such as "GitHub, GitLab or Gitea". */
export const anyForge = (): string => anyOf.format(FORGE_KINDS.map(({ words }) => words.name));

/** Other tools use names such as `GITEA_URL` too. A value that is no address stops that forge, and not the others. */
function hostsOfKind(kind: ForgeKind, settings: Settings, env: NodeJS.ProcessEnv): Host[] {
  try {
    return kind.listHosts(forgeUrlsOf(settings, kind.words.kind), env).map((host) => ({
      ...host,
      hasTokenInEnv: host.tokenVariables.some((variable) => env[variable]?.trim()),
    }));
  } catch (error) {
    if (kind !== FORGE_KINDS[0] && problemOf(error).code.endsWith('_URL_INVALID')) return [];
    throw error;
  }
}

/** Where no trusted host was found, a variable that holds no address is the likelier cause, and is thrown instead. */
export function blameInvalidAddress(error: unknown, env: NodeJS.ProcessEnv): never {
  if (['GITHUB_HOST_UNTRUSTED', 'GITHUB_NO_REPOSITORY'].includes(problemOf(error).code))
    for (const kind of FORGE_KINDS) kind.listHosts([], env);
  throw error;
}

/**
 * From the user's settings and environment, never from a repository. Where two kinds claim one server the later has
 * it, since other forges' CI sets GitHub's variables to their own address.
 */
export function trustedHosts(settings: Settings, env: NodeJS.ProcessEnv): Host[] {
  const all = FORGE_KINDS.flatMap((kind) => hostsOfKind(kind, settings, env));
  return all.filter((host) => {
    const namesakes = all.filter(({ name }) => name === host.name);
    return host === namesakes.find(({ kind }) => kind === namesakes.at(-1)?.kind);
  });
}

/** The code keeps the name that it had when GitHub was the only forge. */
export function unknownHost(url: string): AssayError {
  const ways = FORGE_KINDS.map(
    ({ words, urlVariable }) =>
      `for ${words.name}, ${urlVariable} or the setting ${forgeUrlsSetting(words.kind)}`,
  );
  return new AssayError(
    'GITHUB_HOST_UNTRUSTED',
    `Is ${URL.parse(url)?.host ?? url} a ${anyForge()} server? Assay sends it nothing until you say.`,
    { hint: `Name ${url} in one of these: ${ways.join('; ')}.` },
  );
}
