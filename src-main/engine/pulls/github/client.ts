import { setTimeout as sleep } from 'node:timers/promises';
import { Octokit } from 'octokit';
import { AssayError } from '#contract/errors.ts';
import { count } from '#contract/wording.ts';
import { describeFailure, isTransient, noToken, rateLimitMs, REQUEST_TIMEOUT_MS } from './failures.ts';
import type { HostedRepo } from './locate.ts';

const API_VERSION = '2022-11-28';
const LONGEST_WAIT_MS = 180_000;
const MOST_RETRIES = 3;
const FIRST_BACKOFF_MS = 200;
const MOST_REDIRECTS = 3;

export interface ClientOptions {
  token: string | null;
  /** Must not follow redirects. */
  fetch: typeof fetch;
  /** Variables that send git through the same proxy as `fetch`. */
  proxyEnv: NodeJS.ProcessEnv;
  signal: AbortSignal | undefined;
  onWait: (message: string) => void;
}

/** Redirects, as for a renamed repository, and page links are followed only on the host that the user named. */
function confinedTo(apiUrl: string, { fetch, signal }: ClientOptions): typeof fetch {
  const send = async (url: URL, init: RequestInit, redirects: number): Promise<Response> => {
    if (url.origin !== new URL(apiUrl).origin) throw new Error(`it pointed to another host, ${url.host}`);
    const signals = [AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])];
    const response = await fetch(url.href, { ...init, signal: AbortSignal.any(signals) });
    const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
    // Read here, since Octokit takes an answer that breaks off for an empty one.
    const body = await response.arrayBuffer();
    if (!location) return new Response(body.byteLength > 0 ? body : null, response);
    if (redirects === MOST_REDIRECTS) throw new Error(`it redirected more than ${MOST_REDIRECTS} times`);
    return send(new URL(location, url), init, redirects + 1);
  };
  return (url, init = {}) => send(new URL(url as string), init, 0);
}

/** One repository on GitHub, for the length of one job. Every failure is an `AssayError`. */
export class GitHub {
  readonly hosted: HostedRepo;
  readonly token: string | null;
  readonly signal: AbortSignal | undefined;
  readonly proxyEnv: NodeJS.ProcessEnv;
  readonly api: Octokit;
  /** The parameters that name the repository in every route. */
  readonly at: { owner: string; repo: string };

  constructor(hosted: HostedRepo, options: ClientOptions) {
    const { token, signal, onWait } = options;
    this.hosted = hosted;
    this.token = token;
    this.signal = signal;
    this.proxyEnv = options.proxyEnv;
    this.at = { owner: hosted.owner, repo: hosted.name };
    const silent = (): void => undefined;
    // Octokit's own retries would send a review twice, and its waits cannot be cancelled.
    this.api = new Octokit({
      auth: token ?? undefined,
      baseUrl: hosted.host.apiUrl,
      userAgent: 'assay',
      request: { fetch: confinedTo(hosted.host.apiUrl, options) },
      retry: { enabled: false },
      throttle: { enabled: false },
      log: { debug: silent, info: silent, warn: silent, error: silent },
    });
    this.api.hook.wrap('request', async (request, endpoint) => {
      endpoint.headers['x-github-api-version'] = API_VERSION;
      const isQuery = typeof endpoint.query === 'string' && endpoint.query.startsWith('query');
      const isWrite = endpoint.method !== 'GET' && !isQuery;
      if (isWrite && token === null) throw noToken(hosted);
      for (let attempt = 0; ; attempt++) {
        try {
          return await request(endpoint);
        } catch (error) {
          signal?.throwIfAborted();
          const backoffMs = FIRST_BACKOFF_MS * 2 ** attempt;
          const limitMs = rateLimitMs(error);
          // A write that failed in any other way may have been carried out all the same.
          const canRetry = limitMs === null ? !isWrite && isTransient(error) : limitMs <= LONGEST_WAIT_MS;
          if (!canRetry || attempt === MOST_RETRIES)
            throw describeFailure(error, { hosted, hasToken: token !== null, isWrite });
          const waitMs = Math.max(limitMs ?? 0, backoffMs);
          if (limitMs !== null)
            onWait(`GitHub’s rate limit is reached. Waiting ${count(Math.ceil(waitMs / 1000), 'second')}.`);
          await sleep(waitMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
        }
      }
    });
  }

  /** GraphQL reports a refusal inside a 200. `ifForbidden` is the hint for a token that lacks a permission. */
  async graphql<Data>(
    query: string,
    variables: Record<string, unknown> = {},
    ifForbidden = 'Check what the token may do.',
  ): Promise<Data> {
    if (this.token === null) throw noToken(this.hosted);
    try {
      return await this.api.graphql<Data>(query, variables);
    } catch (cause) {
      const [first] = (cause as { errors?: { type?: string; message: string }[] }).errors ?? [];
      if (!first) throw cause;
      const code = first.type === 'RATE_LIMITED' ? 'GITHUB_RATE_LIMITED' : 'GITHUB_REFUSED';
      throw new AssayError(code, `GitHub refused the request: ${first.message}`, {
        hint:
          first.type === 'FORBIDDEN' || first.type === 'INSUFFICIENT_SCOPES'
            ? ifForbidden
            : 'Try again in a while.',
        cause,
      });
    }
  }
}

/** For what a job can do without: null where GitHub will not give it. A limit or an outage still throws. */
export async function ifAllowed<Value>(request: Promise<Value>): Promise<Value | null> {
  try {
    return await request;
  } catch (error) {
    const isRefusal =
      error instanceof AssayError &&
      /^GITHUB_(NO_TOKEN|FORBIDDEN|READ_ONLY|NOT_FOUND|REFUSED)$/.test(error.code);
    if (isRefusal) return null;
    throw error;
  }
}
