import { RequestError } from 'octokit';
import { AssayError } from '#contract/errors.ts';
import { describeNetworkFailure } from '../../platform/network/index.ts';
import type { HostedRepo } from './locate.ts';

export const REQUEST_TIMEOUT_MS = 60_000;
const SECONDARY_WAIT_MS = 60_000;
const RERUN = 'Nothing is lost, and a second try posts only what is missing.';

export interface Attempt {
  hosted: HostedRepo;
  hasToken: boolean;
  isWrite: boolean;
}

/** GitHub's reason for a refusal. Its `errors` are strings on some routes, and objects on others. */
function reasonOf({ response, status }: RequestError): string {
  const { message = `status ${status}`, errors = [] } = Object(response?.data) as {
    message?: string;
    errors?: (string | { message?: string; field?: string; code?: string })[];
  };
  const details = errors.map((one) =>
    typeof one === 'string' ? one : (one.message ?? `${one.field} ${one.code}`),
  );
  return (details.length > 0 ? [...new Set(details)].join('; ') : message).slice(0, 500).replace(/\.$/, '');
}

/** How long GitHub asks to wait. Null for any other failure. A limited request was not carried out. */
export function rateLimitMs(error: unknown): number | null {
  if (!(error instanceof RequestError) || ![403, 429].includes(error.status)) return null;
  const headers = error.response?.headers ?? {};
  const retryAfter = Number(headers['retry-after'] ?? NaN);
  if (retryAfter >= 0) return retryAfter * 1000;
  if (headers['x-ratelimit-remaining'] === '0') {
    // By the server's clock, since this machine's may be off.
    const now = Date.parse(headers.date ?? '') || Date.now();
    return Math.max(0, Number(headers['x-ratelimit-reset'] ?? 0) * 1000 - now);
  }
  return error.status === 429 || /rate limit/i.test(reasonOf(error)) ? SECONDARY_WAIT_MS : null;
}

/** A server's failure, or a lost connection, which Octokit reports as a 500. */
export function isTransient(error: unknown): boolean {
  return error instanceof RequestError && error.status >= 500;
}

export function statusOf(error: unknown): number | null {
  return error instanceof AssayError && error.cause instanceof RequestError ? error.cause.status : null;
}

export function noToken({ host }: HostedRepo): AssayError {
  return new AssayError('GITHUB_NO_TOKEN', `There is no token for ${host.name}.`, {
    hint: `Add one in Settings, set ${host.tokenVariables[0]}, or run \`gh auth login\`.`,
  });
}

export function describeFailure(cause: unknown, { hosted, hasToken, isWrite }: Attempt): unknown {
  if (!(cause instanceof RequestError)) return cause;
  const { host, owner, name } = hosted;
  const reason = reasonOf(cause);
  const problem = (code: string, message: string, hint: string): AssayError =>
    new AssayError(code, message, { hint, cause });

  const waitMs = rateLimitMs(cause);
  if (waitMs !== null) {
    const until = new Date(Date.now() + waitMs).toISOString().slice(11, 16);
    const next = hasToken ? RERUN : noToken(hosted).hint;
    return problem(
      'GITHUB_RATE_LIMITED',
      `GitHub’s rate limit is used up: ${reason}.`,
      `Try again after ${until} UTC. ${next}`,
    );
  }
  if (!cause.response) {
    const network = describeNetworkFailure(cause);
    const why =
      network?.kind === 'timeout'
        ? `it gave no answer within ${REQUEST_TIMEOUT_MS / 1000} s`
        : (network?.reason ?? cause.message);
    const hint = network?.hint ?? 'Check your network and proxy, then try again.';
    return problem(
      'GITHUB_UNREACHABLE',
      `The connection to ${host.name} failed: ${why}.`,
      isWrite ? `${hint} ${RERUN}` : hint,
    );
  }
  if (cause.status === 401) {
    if (!hasToken) return noToken(hosted);
    return problem(
      'GITHUB_TOKEN_INVALID',
      `${host.name} refused the token: ${reason}.`,
      `It may have expired. Replace it in Settings or in ${host.tokenVariables[0]}, or run \`gh auth login\`.`,
    );
  }
  if (cause.status === 403) {
    const { headers } = cause.response;
    if (headers['x-github-sso'])
      return problem(
        'GITHUB_FORBIDDEN',
        `${owner} requires single sign-on: ${reason}.`,
        'Authorise the token for that organisation, in GitHub’s token settings.',
      );
    if (/archived|locked|IP allow list|suspended/i.test(reason))
      return problem(
        'GITHUB_FORBIDDEN',
        `GitHub refused the request: ${reason}.`,
        'The token’s permissions are not the cause. Ask the repository’s owner.',
      );
    const wanted = headers['x-accepted-github-permissions'] || headers['x-accepted-oauth-scopes'];
    const needs = wanted ? ` It needs ${wanted}.` : '';
    if (!isWrite) {
      return problem(
        'GITHUB_FORBIDDEN',
        `The token may not read this from ${owner}/${name}: ${reason}.${needs}`,
        'Give it the repo scope, or read access to pull requests, issues and contents.',
      );
    }
    return problem(
      'GITHUB_READ_ONLY',
      `The token has no permission to write this to ${owner}/${name}: ${reason}.${needs}`,
      `Give it the repo scope, or write access to ${/contents/.test(needs) ? 'contents' : 'pull requests and commit statuses'}. In GitHub Actions, a fork’s token is always read-only. ${RERUN}`,
    );
  }
  if (cause.status === 404) {
    return problem(
      'GITHUB_NOT_FOUND',
      `${host.name} did not find ${new URL(cause.request.url).pathname.replace(/^.*?\/repos\//, '')}.`,
      hasToken
        ? 'Check the number and the repository. A private one stays hidden from a token that lacks the repo scope.'
        : `A private repository needs a token. ${noToken(hosted).hint}`,
    );
  }
  return cause.status >= 500
    ? problem(
        'GITHUB_UNAVAILABLE',
        `${host.name} failed with status ${cause.status}.`,
        `Try again in a while. ${RERUN}`,
      )
    : problem(
        'GITHUB_REFUSED',
        `GitHub refused the request (${cause.status}): ${reason}.`,
        `Put that right, then try again. ${RERUN}`,
      );
}
