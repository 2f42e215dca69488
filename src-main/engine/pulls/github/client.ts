import { Octokit } from 'octokit';
import { AssayError } from '#contract/errors.ts';
import type { ForgeWords } from '#contract/forges.ts';
import { forgeError, noToken } from '../transport/failures.ts';
import type { Transport } from '../transport/transport.ts';

const API_VERSION = '2022-11-28';

export const WORDS: ForgeWords = { kind: 'github', name: 'GitHub', pull: 'pull request', sign: '#' };

/** Octokit over the shared transport. */
export class GitHub {
  readonly api: Octokit;
  /** The parameters that name the repository in every route. */
  readonly at: { owner: string; repo: string };
  readonly #transport: Transport;

  constructor(transport: Transport) {
    const { hosted, token, signal } = transport;
    this.#transport = transport;
    this.at = { owner: hosted.owner, repo: hosted.name };
    const silent = (): void => undefined;
    const send = (url: string, init: RequestInit): Promise<Response> => {
      const isQuery = typeof init.body === 'string' && init.body.startsWith('{"query":"query');
      return transport.send(url, init, init.method !== 'GET' && !isQuery);
    };
    // Octokit's own retries would send a review twice, and its waits cannot be cancelled.
    this.api = new Octokit({
      auth: token ?? undefined,
      baseUrl: hosted.host.apiUrl,
      userAgent: 'assay',
      request: { fetch: send },
      retry: { enabled: false },
      throttle: { enabled: false },
      log: { debug: silent, info: silent, warn: silent, error: silent },
    });
    this.api.hook.wrap('request', async (request, endpoint) => {
      endpoint.headers['x-github-api-version'] = API_VERSION;
      try {
        return await request(endpoint);
      } catch (error) {
        signal?.throwIfAborted();
        // Octokit wraps whatever the transport throws.
        throw error instanceof Error && error.cause instanceof AssayError ? error.cause : error;
      }
    });
  }

  /** GraphQL reports a refusal inside a 200. `ifForbidden` is the hint for a token that lacks a permission. */
  async graphql<Data>(
    query: string,
    variables: Record<string, unknown> = {},
    ifForbidden = 'Check what the token may do.',
  ): Promise<Data> {
    if (this.#transport.token === null) throw noToken(this.#transport.hosted);
    try {
      return await this.api.graphql<Data>(query, variables);
    } catch (cause) {
      const [first] = (cause as { errors?: { type?: string; message: string }[] }).errors ?? [];
      if (!first) throw cause;
      const fault = first.type === 'RATE_LIMITED' ? 'RATE_LIMITED' : 'REFUSED';
      throw forgeError(WORDS, fault, `GitHub refused the request: ${first.message}`, {
        hint:
          first.type === 'FORBIDDEN' || first.type === 'INSUFFICIENT_SCOPES'
            ? ifForbidden
            : 'Try again in a while.',
        cause,
      });
    }
  }
}
