import { listRemotes, type Repo } from '../../git/index.ts';
import type { Host } from './host.ts';
import { resolveSshAlias } from './ssh-alias.ts';

/** Where a remote or a URL points. */
export interface Address {
  hostname: string;
  path: string;
  /** Null over SSH or git's own protocol, whose port says nothing of the web server's. */
  web: URL | null;
}

export interface Place {
  host: Host;
  owner: string;
  name: string;
}

export interface Remote {
  remote: string;
  /** Null for a folder. */
  address: Address | null;
  /** Null where it is on no trusted host. */
  place: Place | null;
}

const SCP_LIKE = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)(.*)$/;
const SEGMENT = /^(?!\.\.?$)[\w.-]+$/;

const plainHostname = (hostname: string): string => hostname.toLowerCase().replace(/^(www|ssh|altssh)\./, '');

export const webAddress = (web: URL, path = web.pathname): Address => ({
  hostname: plainHostname(web.hostname),
  path,
  web,
});

function segmentsOf(path: string): string[] | null {
  const segments = path.replace(/^\/|(\.git)?\/?$/g, '').split('/');
  return segments.length >= 2 && segments.every((one) => SEGMENT.test(one)) ? segments : null;
}

/** `path` is `OWNER/NAME`. Null where it names no repository on that kind of forge. */
export function placeOn(host: Host, path: string): Place | null {
  const owners = segmentsOf(path) ?? [];
  const name = owners.pop();
  return name && (owners.length === 1 || host.kind.hasSubgroups)
    ? { host, owner: owners.join('/'), name }
    : null;
}

export function findHost(hosts: readonly Host[], { hostname, web }: Address): Host | undefined {
  const isNamesake = ({ webUrl }: Host): boolean => {
    const url = new URL(webUrl);
    const isOtherPort = Boolean(web?.port && url.port && web.port !== url.port);
    return plainHostname(url.hostname) === hostname && !isOtherPort;
  };
  return (
    hosts.find(({ name }) => name === web?.host) ??
    hosts.find(isNamesake) ??
    hosts.find(({ alias }) => alias === hostname)
  );
}

export function placeAt(hosts: readonly Host[], address: Address): Place | null {
  const host = findHost(hosts, address);
  if (!host) return null;
  const root = new URL(`${host.webUrl}/`).pathname;
  const { path, web } = address;
  return placeOn(host, web && path.startsWith(root) ? path.slice(root.length) : path);
}

function parseRemote(text: string): (Address & { sshHost?: string }) | null {
  const url = URL.parse(text);
  const [, host = url?.hostname, path = url?.pathname ?? ''] = SCP_LIKE.exec(text) ?? [];
  if (!host || !segmentsOf(path)) return null;
  if (url && /^https?:$/.test(url.protocol)) return webAddress(url);
  const isSsh = SCP_LIKE.test(text) || url?.protocol.includes('ssh');
  return { hostname: plainHostname(host), path, web: null, ...(isSsh && { sshHost: host }) };
}

/** As it is written, else as `insteadOf` rewrites it. Either may name an alias from the SSH configuration. */
async function readAddress(repo: Repo, hosts: readonly Host[], remote: string): Promise<Address | null> {
  const written = parseRemote(
    await repo.git.text(['config', '--get', `remote.${remote}.url`], { expectedExitCodes: [0, 1] }),
  );
  if (written && findHost(hosts, written)) return written;
  const used = parseRemote(await repo.git.text(['remote', 'get-url', '--', remote])) ?? written;
  if (!used?.sshHost || findHost(hosts, used)) return used;
  // An alias such as `github.com-work` is known by its name, even with no ssh to ask.
  const hostname = (await resolveSshAlias(repo, used.sshHost)).replace(/(\.(?:com|org))-[\w-]+$/, '$1');
  return { ...used, hostname: plainHostname(hostname) };
}

/** In a fork's clone the pull requests are at `upstream`, so that comes first. */
export async function readRemotes(repo: Repo, hosts: readonly Host[]): Promise<Remote[]> {
  const names = (await listRemotes(repo)).sort((a, b) => Number(b === 'upstream') - Number(a === 'upstream'));
  return Promise.all(
    names.map(async (remote) => {
      const address = await readAddress(repo, hosts, remote);
      return { remote, address, place: address && placeAt(hosts, address) };
    }),
  );
}
