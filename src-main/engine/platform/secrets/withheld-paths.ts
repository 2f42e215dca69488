import { matchPaths } from '../paths/index.ts';

const CREDENTIAL_FILES = [
  '.env',
  '.env.*',
  '*.env',
  '.{netrc,pgpass,pypirc,htpasswd,git-credentials,dockercfg}',
  '_netrc',
  'id_{rsa,dsa,ecdsa,ed25519}',
  '*.{pem,key,p8,p12,pfx,ppk,jks,keystore,kdbx,tfstate,tfstate.backup}',
  '{credentials,secrets}.{json,yml,yaml,toml}',
  '**/.aws/credentials',
  '**/.docker/config.json',
  '**/.kube/config',
];
/** A template holds no values, and code must not escape review by its name. */
const SENT_ANYWAY = /[.-](example|sample|template|dist)(\.|$)|\.([cm]?[jt]sx?|py|rb|php|sh)$/i;

/** Why a file's content is never sent to a model, or null if it may be. */
export type WithheldPaths = (path: string) => string | null;

export function withheldPaths(excluded: readonly string[]): WithheldPaths {
  const holdsCredentials = matchPaths(CREDENTIAL_FILES, { anyCase: true });
  const isExcluded = matchPaths(excluded.filter((pattern) => !pattern.startsWith('!')));
  return (path) => {
    if (isExcluded(path)) return 'excluded in settings';
    const name = path.slice(path.lastIndexOf('/') + 1);
    return holdsCredentials(path) && !SENT_ANYWAY.test(name) ? 'a file that usually holds credentials' : null;
  };
}
