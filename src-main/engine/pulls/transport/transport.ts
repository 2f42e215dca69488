import { setTimeout as sleep } from 'node:timers/promises';
import { count } from '#contract/wording.ts';
import type { HostedRepo } from '../hosts/host.ts';
import {
  describeFailure,
  invalidAnswer,
  isTransient,
  noToken,
  rateLimitMs,
  Refusal,
  REQUEST_TIMEOUT_MS,
  type ExplainFailure,
} from './failures.ts';

const LONGEST_WAIT_MS = 180_000;
const MOST_RETRIES = 3;
const FIRST_BACKOFF_MS = 200;
const MOST_REDIRECTS = 3;

export interface TransportOptions {
  token: string | null;
  /** Must not follow redirects. */
  fetch: typeof fetch;
  /** Variables that send git through the same proxy as `fetch`. */
  proxyEnv: NodeJS.ProcessEnv;
  signal: AbortSignal | undefined;
  onWait: (message: string) => void;
}

/** Every request to a forge: kept to the host that the user named, retried where that is safe, and its failure worded. */
export class Transport {
  readonly hosted: HostedRepo;
  readonly token: string | null;
  readonly signal: AbortSignal | undefined;
  readonly proxyEnv: NodeJS.ProcessEnv;
  readonly #options: TransportOptions;
  readonly #explain: ExplainFailure | undefined;

  constructor(hosted: HostedRepo, options: TransportOptions, explain?: ExplainFailure) {
    this.hosted = hosted;
    this.token = options.token;
    this.signal = options.signal;
    this.proxyEnv = options.proxyEnv;
    this.#options = options;
    this.#explain = explain;
  }

  /** Returns a successful answer, or throws an `AssayError`. The caller adds the token's header. */
  async send(
    url: string | URL,
    init: RequestInit = {},
    isWrite = (init.method ?? 'GET') !== 'GET',
  ): Promise<Response> {
    const { hosted, token, signal } = this;
    if (isWrite && token === null) throw noToken(hosted);
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#sendOnce(new URL(url), init, 0);
      } catch (error) {
        signal?.throwIfAborted();
        const limitMs = rateLimitMs(error);
        // A write that failed in any other way may have been carried out all the same.
        const canRetry = limitMs === null ? !isWrite && isTransient(error) : limitMs <= LONGEST_WAIT_MS;
        if (!canRetry || attempt === MOST_RETRIES)
          throw describeFailure(error, { hosted, hasToken: token !== null, isWrite }, this.#explain);
        const waitMs = Math.max(limitMs ?? 0, FIRST_BACKOFF_MS * 2 ** attempt);
        if (limitMs !== null)
          this.#options.onWait(
            `${hosted.host.kind.words.name}’s rate limit is reached. Waiting ${count(Math.ceil(waitMs / 1000), 'second')}.`,
          );
        await sleep(waitMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
      }
    }
  }

  /** The JSON of an answer. Null where it is empty. */
  async readJson<Data>(response: Response): Promise<Data> {
    try {
      return JSON.parse((await response.text()) || 'null') as Data;
    } catch {
      throw invalidAnswer(this.hosted, `${this.hosted.host.name} answered with something that is not JSON.`);
    }
  }

  /** Redirects, as for a renamed repository, and page links are followed only on the host that the user named. */
  async #sendOnce(url: URL, init: RequestInit, redirects: number): Promise<Response> {
    if (url.origin !== new URL(this.hosted.host.apiUrl).origin)
      throw new Error(`it pointed to another host, ${url.host}`);
    const signals = [AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(this.signal ? [this.signal] : [])];
    const response = await this.#options.fetch(url.href, { ...init, signal: AbortSignal.any(signals) });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    // Read here, so that an answer which breaks off is a lost connection, and not an empty answer.
    const body = await response.arrayBuffer();
    if (location) {
      if (redirects === MOST_REDIRECTS) throw new Error(`it redirected more than ${MOST_REDIRECTS} times`);
      return this.#sendOnce(new URL(location, url), init, redirects + 1);
    }
    const whole = new Response(body.byteLength > 0 ? body : null, response);
    if (whole.status >= 400) throw new Refusal(url, whole, await whole.json().catch(() => null));
    // Octokit reads it to page through an answer that has a total.
    return Object.defineProperty(whole, 'url', { value: String(url) });
  }
}
