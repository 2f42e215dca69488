import type { AsyncEntry } from '@napi-rs/keyring';
import { assayHome } from './home.ts';

/** Each call rejects where there is no keychain, or it is locked. */
export interface Keychain {
  get(account: string): Promise<string | null>;
  set(account: string, key: string): Promise<void>;
  delete(account: string): Promise<void>;
}

/** Long enough to answer the system's unlock prompt. */
const TIMEOUT_MS = 60_000;

/** Null with `ASSAY_KEYCHAIN=off`. A home moved by `ASSAY_HOME` has keys of its own. */
export function systemKeychain(env: NodeJS.ProcessEnv): Keychain | null {
  if (env.ASSAY_KEYCHAIN === 'off') return null;
  const service = env.ASSAY_HOME ? `Assay (${assayHome(env)})` : 'Assay';

  async function entry(account: string): Promise<AsyncEntry> {
    const { AsyncEntry } = await import('@napi-rs/keyring');
    // Left to choose, Linux falls back to the kernel's keyring, which forgets at logout.
    return new AsyncEntry(service, account, { linux: { store: 'secret-service' } });
  }

  const limit = (): AbortSignal => AbortSignal.timeout(TIMEOUT_MS);
  return {
    get: async (account) => (await (await entry(account)).getPassword(limit())) ?? null,
    set: async (account, key) => (await entry(account)).setPassword(key, limit()),
    delete: async (account) => void (await (await entry(account)).deleteCredential(limit())),
  };
}
