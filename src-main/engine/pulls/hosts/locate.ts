import { AssayError } from '#contract/errors.ts';
import type { Repo } from '../../git/index.ts';
import { FORGE_KINDS } from '../registry.ts';
import { forgeError } from '../transport/failures.ts';
import type { Host, HostedRepo } from './host.ts';
import {
  findHost,
  placeAt,
  placeOn,
  readRemotes,
  webAddress,
  type Address,
  type Place,
  type Remote,
} from './remotes.ts';
import { anyForge, unknownHost } from './trusted.ts';

const LARGEST_NUMBER = 2 ** 31 - 1;

const keyOf = ({ host, owner, name }: Place): string => `${host.name}/${owner}/${name}`.toLowerCase();

function withRemote(place: Place, remotes: readonly Remote[]): HostedRepo {
  const leading = remotes.find((one) => one.place && keyOf(one.place) === keyOf(place));
  // A mirror on disk has no address to go by. What is fetched is checked against the forge's commit ids.
  const mirror = remotes.find(({ remote, address }) => remote === 'origin' && !address);
  return { ...place, remote: (leading ?? mirror)?.remote ?? null };
}

function firstRepository(hosts: readonly Host[], remotes: readonly Remote[]): HostedRepo | null {
  const host = hosts.find(({ repository }) => repository);
  if (!host?.repository) {
    const { place, remote = null } = remotes.find((one) => one.place) ?? {};
    return place ? { ...place, remote } : null;
  }
  const { variable, path } = host.repository;
  const place = placeOn(host, path);
  if (place) return withRemote(place, remotes);
  throw forgeError(
    host.kind.words,
    'REPOSITORY_INVALID',
    `${variable} is "${path}", which names no repository.`,
    {
      hint: 'Write it as OWNER/NAME.',
    },
  );
}

/**
 * Scripts written when GitHub was the only forge must not start posting to another. So a GitHub remote whose token is in
 * the environment comes first, unless the other forge has both a remote and a token there.
 */
function chooseRepository(hosts: readonly Host[], remotes: readonly Remote[]): HostedRepo | null {
  const first = firstRepository(hosts, remotes);
  const [github] = FORGE_KINDS;
  if (!first || first.host.kind === github) return first;
  const isSetUp = first.host.hasTokenInEnv && remotes.some(({ place }) => place?.host === first.host);
  const { place, remote = null } = remotes.find((one) => one.place?.host.kind === github) ?? {};
  return !isSetUp && place?.host.hasTokenInEnv ? { ...place, remote } : first;
}

/** The one that the environment names, else the first remote on a trusted host. */
export async function findHostedRepo(repo: Repo, hosts: readonly Host[]): Promise<HostedRepo | null> {
  return chooseRepository(hosts, await readRemotes(repo, hosts));
}

const originOf = ({ web, hostname }: Address): string => web?.origin ?? `https://${hostname}`;

const urlIn = (typed: string): URL | null =>
  /^[#!]?\d+$/.test(typed) ? null : URL.parse(/^https?:\/\//i.test(typed) ? typed : `https://${typed}`);

/** The web address of a server that the user has not named: that of `pull` if it is a URL, else a remote's. */
export async function findUnknownHost(repo: Repo, hosts: readonly Host[], pull = ''): Promise<string | null> {
  const url = urlIn(pull.trim());
  const addresses = url
    ? [webAddress(url)]
    : (await readRemotes(repo, hosts)).flatMap(({ address }) => address ?? []);
  const unknown = addresses.find((address) => !findHost(hosts, address));
  return unknown ? originOf(unknown) : null;
}

export async function requireHostedRepo(repo: Repo, hosts: readonly Host[]): Promise<HostedRepo> {
  const hosted = await findHostedRepo(repo, hosts);
  if (hosted) return hosted;
  const unknown = await findUnknownHost(repo, hosts);
  if (unknown !== null) throw unknownHost(unknown);
  throw new AssayError('GITHUB_NO_REPOSITORY', `None of this repository’s remotes is on ${anyForge()}.`, {
    hint: 'Give the pull request’s URL, or add a remote. For GitHub, GITHUB_REPOSITORY can name it as OWNER/NAME.',
  });
}

function notAPull(typed: string, host: Host | undefined): AssayError {
  const example = host
    ? `${host.webUrl}/OWNER/NAME/${host.kind.pullPath}`
    : 'https://github.com/OWNER/NAME/pull';
  const pull = host?.kind.words.pull ?? 'pull request';
  return new AssayError('PULL_INVALID', `"${typed}" is not a ${pull}’s number or URL.`, {
    hint: `Write it as 12, or as ${example}/12.`,
  });
}

/** `text` is a number or a URL. */
export async function locatePull(
  repo: Repo,
  hosts: readonly Host[],
  text: string,
): Promise<{ hosted: HostedRepo; number: number }> {
  const typed = text.trim();
  const isNumber = (number: number): boolean => number >= 1 && number <= LARGEST_NUMBER;
  const bare = Number(/^[#!]?(\d+)$/.exec(typed)?.[1]);
  if (isNumber(bare)) return { hosted: await requireHostedRepo(repo, hosts), number: bare };

  const url = urlIn(typed);
  const host = url ? findHost(hosts, webAddress(url)) : undefined;
  const pullPaths = (host ? [host.kind] : FORGE_KINDS).map(({ pullPath }) => pullPath).join('|');
  const [, path = '', digits] =
    new RegExp(`^(/.+?/.+?)/(?:${pullPaths})/(\\d+)(?:/|$)`).exec(url?.pathname ?? '') ?? [];
  const number = Number(digits);
  if (!url || !isNumber(number)) throw notAPull(typed, host);
  if (!host) throw unknownHost(url.origin);
  const place = placeAt(hosts, webAddress(url, path));
  if (!place) throw notAPull(typed, host);
  const remotes = await readRemotes(repo, hosts);
  const own = chooseRepository(hosts, remotes);
  const isForeign = own !== null && keyOf(own) !== keyOf(place);
  return { hosted: { ...withRemote(place, remotes), isForeign }, number };
}
