import { AssayError } from '#contract/errors.ts';
import { NTFY_VARIABLES, PUBLIC_NTFY, type Notice, type NtfySetup } from '#contract/notify.ts';
import type { ReviewResult, Verdict } from '#contract/review.ts';
import { baseUrlSchema, ntfyTopicSchema } from '#contract/settings.ts';
import type { Network } from '../../platform/network/index.ts';
import { variable, type KeyPlaces, type KeyStore, type SettingsFile } from '../../platform/settings/index.ts';
import { publish, type NtfyMessage } from './ntfy.ts';

/** A review's result waits for its notification, so a dead server must not hold it for long. */
const TIMEOUT_MS = 10_000;

const TOKEN: KeyPlaces = { account: 'ntfy', variables: [NTFY_VARIABLES.token] };

type Look = Pick<NtfyMessage, 'priority' | 'tags'>;
const READY: Look = { priority: 3, tags: ['white_check_mark'] };
const LOOKS: Record<Verdict, Look> = {
  fail: { priority: 4, tags: ['x'] },
  incomplete: { priority: 4, tags: ['grey_question'] },
  conditional: { priority: 3, tags: ['warning'] },
  pass: { priority: 2, tags: ['mag'] },
};

interface NotifierOptions {
  settings: SettingsFile;
  env: NodeJS.ProcessEnv;
  keys: KeyStore;
  connect(): Promise<Network>;
}

/** Publishes to the user's ntfy topic. It is handed nothing from a repository's configuration. */
export class Notifier {
  readonly #options: NotifierOptions;

  constructor(options: NotifierOptions) {
    this.#options = options;
  }

  async setup(): Promise<NtfySetup> {
    const { env, keys } = this.#options;
    const isSet = (name: string): boolean => Boolean(env[name]?.trim());
    return {
      server: this.#server(),
      topic: this.#topic(),
      fromEnvironment: { server: isSet(NTFY_VARIABLES.server), topic: isSet(NTFY_VARIABLES.topic) },
      tokenSource: await keys.sourceOf(TOKEN),
    };
  }

  setToken(token: string | null): Promise<void> {
    const { keys } = this.#options;
    return token === null ? keys.clear(TOKEN.account) : keys.set(TOKEN.account, token);
  }

  /** Does nothing without a topic. */
  async tellOf({ verdict, mergeReady }: ReviewResult, { title, body }: Notice, link?: string): Promise<void> {
    const topic = this.#topic();
    if (topic === null) return;
    await this.#send(topic, { title, message: body, click: link, ...(mergeReady ? READY : LOOKS[verdict]) });
  }

  async test(): Promise<void> {
    const topic = this.#topic();
    if (topic === null) {
      throw new AssayError('NTFY_NO_TOPIC', 'There is no topic to send to.', {
        hint: `Enter or generate one in Settings, or set ${NTFY_VARIABLES.topic}.`,
      });
    }
    const message = 'Finished reviews will be announced here.';
    await this.#send(topic, { title: 'Test from Assay', message, priority: 3, tags: ['bell'] });
  }

  #topic(): string | null {
    const { env, settings } = this.#options;
    return variable(env, NTFY_VARIABLES.topic, ntfyTopicSchema) ?? settings.read().ntfyTopic ?? null;
  }

  #server(): string {
    const { env, settings } = this.#options;
    const server =
      variable(env, NTFY_VARIABLES.server, baseUrlSchema) ?? settings.read().ntfyServer ?? PUBLIC_NTFY;
    const { username, password } = new URL(server);
    if (!username && !password) return server;
    throw new AssayError('SETTINGS_INVALID', 'The ntfy server’s address holds a user or a password.', {
      hint: 'Take them out, and give USER:PASSWORD as the token.',
    });
  }

  async #send(topic: string, message: NtfyMessage): Promise<void> {
    const target = { server: this.#server(), topic, token: await this.#options.keys.get(TOKEN) };
    const network = await this.#options.connect();
    try {
      await publish(network.fetch, target, message, AbortSignal.timeout(TIMEOUT_MS));
    } finally {
      await network.close();
    }
  }
}
