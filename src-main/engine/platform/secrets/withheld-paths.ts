import picomatch from 'picomatch';
import { matchPaths, splitPatterns } from '../paths/index.ts';

const CREDENTIAL_FILES = [
  '.env',
  '.env.*',
  '*.env',
  '.{netrc,pgpass,pypirc,htpasswd,git-credentials,dockercfg}',
  '_netrc',
  'id_{rsa,dsa,ecdsa,ed25519}',
  '*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,tfstate,tfstate.backup}',
  '{credentials,secrets}.{json,yml,yaml,toml}',
  '.aws/credentials',
  '.docker/config.json',
  '.kube/config',
];
/** A template holds no values, and code must not escape review by its name. */
const SENT_ANYWAY = /[.-](example|sample|template|dist)(\.|$)|\.([cm]?[jt]sx?|py|rb|php|sh)$/i;

/** Why a file's content is never sent to a model, or null if it may be. */
export type WithheldPaths = (path: string) => string | null;

const OUTSIDE_REPOSITORY = /^([a-z]:|~|[\\/](home|Users|mnt|Volumes|tmp))[\\/]/i;
/** The brackets of a list that was pasted from JSON. */
const LIST_BRACKETS = /^\s*\[\s*(?=["'])|(?<=["'])\s*\]\s*$/g;
/** A space may be part of a name, so it separates patterns only after a slash, `**` or `*.ext`, or between quotes. */
const SEPARATOR = /;|(?<=[/\\]|\*\*|\*\.\w+)\s+|(?<=["'”’])\s+(?=["'“‘])/g;

/** Every pattern that an entry may have been meant as, since holding back too much does less harm than a leak. */
function readingsOf(entry: string): string[] {
  const parts = splitPatterns(
    entry
      .replace(/\s+#.*/g, '')
      .replace(LIST_BRACKETS, '')
      .replace(SEPARATOR, '\n'),
  );
  const patterns = [entry.trim(), ...parts].filter((pattern) => /^[^!]/.test(pattern));
  return patterns.flatMap((pattern) => {
    if (/^\.\w+$/.test(pattern)) return [`*${pattern}`];
    if (!OUTSIDE_REPOSITORY.test(pattern)) return [pattern];
    // A path on the disk: any of its folders may be the repository.
    const names = pattern.split(/[\\/]/);
    return names.flatMap((name, at) => (/^[^*]/.test(name) ? [`/${names.slice(at).join('/')}`] : []));
  });
}

export function withheldPaths(excluded: readonly string[]): WithheldPaths {
  // Only files: a folder named `.env` or `api.key` may hold code.
  const holdsCredentials = picomatch(
    CREDENTIAL_FILES.map((name) => `**/${name}`),
    { dot: true, nocase: true },
  );
  const isExcluded = matchPaths(excluded.flatMap(readingsOf), { anyCase: true });
  return (path) => {
    if (isExcluded(path)) return 'excluded in settings';
    const name = path.slice(path.lastIndexOf('/') + 1);
    return holdsCredentials(path) && !SENT_ANYWAY.test(name) ? 'a file that usually holds credentials' : null;
  };
}
