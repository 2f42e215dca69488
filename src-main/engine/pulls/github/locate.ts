import { AssayError } from '#contract/errors.ts';
import { listRemotes, type Repo } from '../../git/index.ts';
import { resolveSshAlias } from '../ssh-alias.ts';
import { isTunnel, untrustedHost, type Host } from './hosts.ts';

/** A repository on GitHub. */
export interface HostedRepo {
  host: Host;
  owner: string;
  name: string;
  /** The git remote that leads to it, if one does. */
  remote: string | null;
  /** It is not the repository that a bare number would mean in this clone. */
  isForeign?: boolean;
}

interface Address {
  hostname: string;
  owner: string;
  name: string;
}

type Hosts = readonly [Host, ...Host[]];

const OWNER_AND_NAME = /^\/?([\w-]+)\/(?!\.\.?(?:\/|$))([\w.-]+?)(?:\.git)?\/?$/;
const SCP_LIKE = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)(.*)$/;
const LARGEST_NUMBER = 2 ** 31 - 1;

function addressOf(hostname: string, path: string): Address | null {
  const [, owner, name] = OWNER_AND_NAME.exec(path) ?? [];
  return owner && name ? { hostname: hostname.toLowerCase().replace(/^(www|ssh)\./, ''), owner, name } : null;
}

function parseRemote(text: string): (Address & { sshHost?: string }) | null {
  const url = URL.parse(text);
  const [, host = url?.hostname, path = url?.pathname ?? ''] = SCP_LIKE.exec(text) ?? [];
  const address = host ? addressOf(host, path) : null;
  const isSsh = SCP_LIKE.test(text) || url?.protocol.includes('ssh');
  return address && { ...address, ...(isSsh && { sshHost: host }) };
}

function hostOf(hosts: Hosts, { hostname }: Address): Host | undefined {
  const named = hosts.find(({ webUrl }) => new URL(webUrl).hostname === hostname);
  return named ?? (hostname === 'github.com' && isTunnel(hosts[0]) ? hosts[0] : undefined);
}

/** As it is written, else as `insteadOf` rewrites it. Either may name an alias from the SSH configuration. */
async function readAddress(repo: Repo, hosts: Hosts, remote: string): Promise<Address | null> {
  const written = parseRemote(
    await repo.git.text(['config', '--get', `remote.${remote}.url`], { expectedExitCodes: [0, 1] }),
  );
  if (written && hostOf(hosts, written)) return written;
  const used = parseRemote(await repo.git.text(['remote', 'get-url', '--', remote])) ?? written;
  if (!used?.sshHost || hostOf(hosts, used)) return used;
  // An alias such as `github.com-work` is known by its name, even with no ssh to ask.
  const hostname = (await resolveSshAlias(repo, used.sshHost)).replace(/^(github\.com)-[\w-]+$/, '$1');
  return addressOf(hostname, `${used.owner}/${used.name}`);
}

/** In a fork's clone the pull requests are at `upstream`, so that comes first. */
async function readRemotes(repo: Repo, hosts: Hosts): Promise<{ remote: string; address: Address | null }[]> {
  const names = (await listRemotes(repo)).sort((a, b) => Number(b === 'upstream') - Number(a === 'upstream'));
  return Promise.all(
    names.map(async (remote) => ({ remote, address: await readAddress(repo, hosts, remote) })),
  );
}

async function hostedRepoAt(
  repo: Repo,
  hosts: Hosts,
  host: Host,
  { owner, name }: Address,
): Promise<HostedRepo> {
  const remotes = await readRemotes(repo, hosts);
  const leading = remotes.find(
    ({ address }) =>
      address &&
      hostOf(hosts, address) === host &&
      `${address.owner}/${address.name}`.toLowerCase() === `${owner}/${name}`.toLowerCase(),
  );
  // A mirror on disk has no address to go by. What is fetched is checked against GitHub's commit ids.
  const mirror = remotes.find(({ remote, address }) => remote === 'origin' && !address);
  return { host, owner, name, remote: (leading ?? mirror)?.remote ?? null };
}

/** `GITHUB_REPOSITORY`, else the first remote on a trusted host. */
export async function findHostedRepo(
  repo: Repo,
  hosts: Hosts,
  env: NodeJS.ProcessEnv,
): Promise<HostedRepo | null> {
  const named = env.GITHUB_REPOSITORY?.trim();
  if (named) {
    const address = addressOf(hosts[0].name, named);
    if (address) return hostedRepoAt(repo, hosts, hosts[0], address);
    throw new AssayError(
      'GITHUB_REPOSITORY_INVALID',
      `GITHUB_REPOSITORY is "${named}", which names no repository.`,
      { hint: 'Write it as OWNER/NAME.' },
    );
  }
  for (const { remote, address } of await readRemotes(repo, hosts)) {
    const host = address && hostOf(hosts, address);
    if (host) return { host, owner: address.owner, name: address.name, remote };
  }
  return null;
}

export async function requireHostedRepo(
  repo: Repo,
  hosts: Hosts,
  env: NodeJS.ProcessEnv,
): Promise<HostedRepo> {
  const hosted = await findHostedRepo(repo, hosts, env);
  if (hosted) return hosted;
  const elsewhere = (await readRemotes(repo, hosts)).find(({ address }) => address)?.address;
  if (elsewhere) throw untrustedHost(elsewhere.hostname);
  throw new AssayError('GITHUB_NO_REPOSITORY', 'None of this repository’s remotes is on GitHub.', {
    hint: 'Give the pull request’s URL, or set GITHUB_REPOSITORY to OWNER/NAME.',
  });
}

/** `text` is a number or a URL. */
export async function locatePull(
  repo: Repo,
  hosts: Hosts,
  env: NodeJS.ProcessEnv,
  text: string,
): Promise<{ hosted: HostedRepo; number: number }> {
  const typed = text.trim();
  const url = URL.parse(/^https?:\/\//i.test(typed) ? typed : `https://${typed}`);
  const [, path = '', inUrl] = /^(.+?)\/pull\/(\d+)(?:\/|$)/.exec(url?.pathname ?? '') ?? [];
  const address = url && addressOf(url.hostname, path);
  const number = Number(address ? inUrl : /^#?(\d+)$/.exec(typed)?.[1]);
  if (!(number >= 1 && number <= LARGEST_NUMBER)) {
    throw new AssayError('PULL_INVALID', `"${typed}" is not a pull request’s number or URL.`, {
      hint: 'Write it as 12, or as https://github.com/OWNER/NAME/pull/12.',
    });
  }
  if (!address) return { hosted: await requireHostedRepo(repo, hosts, env), number };
  const host = hosts.find(({ name }) => name === url.host) ?? hostOf(hosts, address);
  if (!host) throw untrustedHost(url.host);
  const [hosted, own] = await Promise.all([
    hostedRepoAt(repo, hosts, host, address),
    findHostedRepo(repo, hosts, env),
  ]);
  const nameOf = ({ host, owner, name }: HostedRepo): string => `${host.name}/${owner}/${name}`.toLowerCase();
  return { hosted: { ...hosted, isForeign: own !== null && nameOf(own) !== nameOf(hosted) }, number };
}
