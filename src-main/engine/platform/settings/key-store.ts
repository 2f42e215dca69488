import { exec, type ExecException } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import { AssayError } from '#contract/errors.ts';
import type { KeySource } from '#contract/models.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { Keychain } from './keychain.ts';

/** Where one key may be found. */
export interface KeyPlaces {
  /** Its name in the keychain. */
  account: string;
  variables: readonly string[];
  command?: string | undefined;
}

const COMMAND_TIMEOUT_MS = 60_000;

/** `fetch` quotes a header that it cannot send, so such a key must be stopped before it gets there. */
function checkKey(key: string, origin: string): string {
  if (/^[!-~]+$/.test(key)) return key;
  const fault = key === '' ? 'is empty' : 'holds a space, a line break or a character that no key has';
  throw new AssayError('KEY_INVALID', `The key ${origin} ${fault}.`, {
    hint: 'Copy the key again, by itself.',
  });
}

/** Keys for every host: the environment, then the keychain or memory, then a command. None is put in a file. */
export class KeyStore {
  readonly #env: NodeJS.ProcessEnv;
  readonly #keychain: Keychain | null;
  readonly #typed = new Map<string, string>();
  /** A locked keychain answers as a missing one does, so this remembers what it held. */
  readonly #saved = new Set<string>();
  readonly #printed = new Map<string, Promise<string>>();

  constructor(env: NodeJS.ProcessEnv, keychain: Keychain | null) {
    this.#env = env;
    this.#keychain = keychain;
  }

  /** Runs no command. */
  async sourceOf(places: KeyPlaces): Promise<KeySource | null> {
    return (await this.stored(places))?.source ?? (places.command ? 'command' : null);
  }

  async get(places: KeyPlaces): Promise<string | null> {
    const stored = await this.stored(places);
    if (stored) return checkKey(stored.key, `for ${places.account} in the ${stored.source}`);
    return places.command ? this.#printedBy(places.command, places.account) : null;
  }

  async set(account: string, typed: string): Promise<void> {
    const key = checkKey(typed.trim(), 'that you entered');
    const isSaved = await this.#keychain?.set(account, key).then(
      () => true,
      () => false,
    );
    if (!isSaved) return void this.#typed.set(account, key);
    this.#typed.delete(account);
    this.#saved.add(account);
  }

  async clear(account: string): Promise<void> {
    this.#typed.delete(account);
    if ((await this.#inKeychain(account)) === null && !this.#saved.has(account)) return;
    await this.#keychain?.delete(account).catch((cause: unknown) => {
      throw new AssayError('KEYCHAIN_FAILED', `The keychain would not delete the key for ${account}.`, {
        hint: 'Unlock the keychain and try again.',
        cause,
      });
    });
    this.#saved.delete(account);
  }

  /** Runs no command. */
  async stored({ account, variables }: KeyPlaces): Promise<{ key: string; source: KeySource } | null> {
    const exported = variables.map((name) => this.#env[name]?.trim()).find(Boolean);
    if (exported) return { key: exported, source: 'environment' };
    const typed = this.#typed.get(account);
    if (typed) return { key: typed, source: 'memory' };
    const saved = await this.#inKeychain(account);
    return saved ? { key: saved, source: 'keychain' } : null;
  }

  async #inKeychain(account: string): Promise<string | null> {
    const key = (await this.#keychain?.get(account).catch(() => null)) ?? null;
    if (key !== null) this.#saved.add(account);
    return key;
  }

  /** Once per process, since a password manager may ask for a touch each time. */
  #printedBy(command: string, account: string): Promise<string> {
    return rememberUnlessFailed(this.#printed, command, () => this.#run(command, account));
  }

  async #run(command: string, account: string): Promise<string> {
    // Never in the repository, where a branch could supply the program.
    const running = promisify(exec)(command, {
      cwd: homedir(),
      env: this.#env,
      timeout: COMMAND_TIMEOUT_MS,
      windowsHide: true,
    });
    running.child.stdin?.end();
    const { stdout } = await running.catch(({ killed, code }: ExecException) => {
      // What it printed may hold the key, so none of it is passed on.
      const fault = killed ? 'did not finish in time' : `failed with exit code ${code}`;
      throw new AssayError('KEY_COMMAND_FAILED', `The key command for ${account} ${fault}.`, {
        hint: 'Run it in a terminal to see why, or change it in Settings.',
      });
    });
    return checkKey(stdout.trim().split(/\r?\n/)[0] ?? '', `that the command for ${account} printed`);
  }
}
