import { AssayError, problemOf } from '#contract/errors.ts';
import type { ForgeWords } from '#contract/forges.ts';
import { describeNetworkFailure } from '../../platform/network/index.ts';
import type { HostedRepo } from '../hosts/host.ts';

export const REQUEST_TIMEOUT_MS = 60_000;
const UNSTATED_WAIT_MS = 60_000;
const LONGEST_REASON = 500;
export const RERUN = 'Nothing is lost, and a second try posts only what is missing.';

/** An error's code is the forge's kind and one of these, as in `GITHUB_READ_ONLY`. */
type Fault =
  | 'NO_TOKEN'
  | 'TOKEN_INVALID'
  | 'FORBIDDEN'
  | 'READ_ONLY'
  | 'NOT_FOUND'
  | 'REFUSED'
  | 'RATE_LIMITED'
  | 'UNREACHABLE'
  | 'UNAVAILABLE'
  | 'ANSWER_INVALID'
  | 'URL_INVALID'
  | 'REPOSITORY_INVALID';

export interface Attempt {
  hosted: HostedRepo;
  hasToken: boolean;
  isWrite: boolean;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const { message, field, code } = value as Record<string, unknown>;
  if (message !== undefined) return textsIn(message);
  if (typeof field === 'string') return [`${field} ${String(code)}`];
  return Object.entries(value).flatMap(([key, inner]) => textsIn(inner).map((text) => `${key} ${text}`));
}

/** An answer with a status of 400 or more. Its message is the forge's own reason. */
export class Refusal extends Error {
  readonly status: number;
  readonly headers: Headers;
  readonly url: URL;

  /** Forges put the reason in one of four fields, as text, a list, or texts by the field at fault. */
  constructor(url: URL, { status, headers }: Response, answer: unknown) {
    const { errors, message, error_description, error } = Object(answer) as Record<string, unknown>;
    const texts = [errors, message, error_description, error]
      .map(textsIn)
      .find((some) => some.join('') !== '');
    super(
      [...new Set(texts ?? [`status ${status}`])]
        .join('; ')
        .slice(0, LONGEST_REASON)
        .trim()
        .replace(/\.$/, ''),
    );
    this.status = status;
    this.headers = headers;
    this.url = url;
  }
}

/** Words a refusal that is particular to one forge. Null leaves it to the shared wording. */
export type ExplainFailure = (
  failure: Attempt & { refusal: Refusal },
) => { fault: Fault; message: string; hint: string } | null;

export function forgeError(
  { kind }: ForgeWords,
  fault: Fault,
  message: string,
  options: { hint: string; cause?: unknown },
): AssayError {
  return new AssayError(`${kind.toUpperCase()}_${fault}`, message, options);
}

/** Whether the error is one of these faults, on whichever forge. */
export const isFault = (error: unknown, ...faults: Fault[]): boolean =>
  faults.some((fault) => problemOf(error).code.replace(/^[A-Z]+_/, '') === fault);

/** The forge's answer behind an error. Null where it gave none. */
export const refusalOf = (error: unknown): Refusal | null =>
  error instanceof AssayError && error.cause instanceof Refusal ? error.cause : null;

/** For what a job can do without: null where the forge will not give it. A limit or an outage still throws. */
export async function ifAllowed<Value>(request: Promise<Value>): Promise<Value | null> {
  try {
    return await request;
  } catch (error) {
    if (isFault(error, 'NO_TOKEN', 'FORBIDDEN', 'READ_ONLY', 'NOT_FOUND', 'REFUSED')) return null;
    throw error;
  }
}

/** How long the forge asks to wait. Null for any other failure. A limited request was not carried out. */
export function rateLimitMs(error: unknown): number | null {
  if (!(error instanceof Refusal) || ![403, 429].includes(error.status)) return null;
  const { headers } = error;
  const retryAfter = Number(headers.get('retry-after') ?? NaN);
  if (retryAfter >= 0) return retryAfter * 1000;
  const limit = (name: string): string | null =>
    headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
  if (limit('remaining') === '0') {
    // By the server's clock, since this machine's may be off.
    const now = Date.parse(headers.get('date') ?? '') || Date.now();
    return Math.max(0, Number(limit('reset')) * 1000 - now);
  }
  return error.status === 429 || /rate limit/i.test(error.message) ? UNSTATED_WAIT_MS : null;
}

/** A server's failure, or a lost connection. */
export const isTransient = (error: unknown): boolean => !(error instanceof Refusal) || error.status >= 500;

function waysToGiveToken({ host }: HostedRepo, inSettings: string, toVariable: string): string {
  const [variable] = host.tokenVariables;
  const ways = [
    inSettings,
    variable && `${toVariable} ${variable}`,
    host.tokenCommand && `run \`${host.tokenCommand.signIn}\``,
  ];
  return `${new Intl.ListFormat('en', { type: 'disjunction' }).format(ways.flatMap((way) => way || []))}.`;
}

export function noToken(hosted: HostedRepo): AssayError {
  return forgeError(hosted.host.kind.words, 'NO_TOKEN', `There is no token for ${hosted.host.name}.`, {
    hint: waysToGiveToken(hosted, 'Add one in Settings', 'set'),
  });
}

export function invalidAnswer({ host }: HostedRepo, message: string): AssayError {
  const { words, urlVariable } = host.kind;
  return forgeError(words, 'ANSWER_INVALID', message, {
    hint: `Check that ${host.apiUrl} is the API of a ${words.name} server. It comes from ${urlVariable} or from Settings.`,
  });
}

export function describeFailure(cause: unknown, attempt: Attempt, explain?: ExplainFailure): AssayError {
  const { hosted, hasToken, isWrite } = attempt;
  const { host, owner, name } = hosted;
  const { words, tokenNeeds } = host.kind;
  const problem = (fault: Fault, message: string, hint: string): AssayError =>
    forgeError(words, fault, message, { hint, cause });

  if (!(cause instanceof Refusal)) {
    const network = describeNetworkFailure(cause);
    const why =
      network?.kind === 'timeout'
        ? `it gave no answer within ${REQUEST_TIMEOUT_MS / 1000} s`
        : (network?.reason ?? (cause instanceof Error ? cause.message : String(cause)));
    const hint = network?.hint ?? 'Check your network and proxy, then try again.';
    return problem(
      'UNREACHABLE',
      `The connection to ${host.name} failed: ${why}.`,
      isWrite ? `${hint} ${RERUN}` : hint,
    );
  }
  const { status, message: reason } = cause;
  const waitMs = rateLimitMs(cause);
  if (waitMs !== null) {
    const until = new Date(Date.now() + waitMs).toISOString().slice(11, 16);
    return problem(
      'RATE_LIMITED',
      `${words.name}’s rate limit is used up: ${reason}.`,
      `Try again after ${until} UTC. ${hasToken ? RERUN : noToken(hosted).hint}`,
    );
  }
  const own = explain?.({ ...attempt, refusal: cause });
  if (own) return problem(own.fault, own.message, own.hint);
  if (status === 401) {
    if (!hasToken) return noToken(hosted);
    return problem(
      'TOKEN_INVALID',
      `${host.name} refused the token: ${reason}.`,
      `It may have expired. ${waysToGiveToken(hosted, 'Replace it in Settings', 'change')}`,
    );
  }
  if (status === 403) {
    return isWrite
      ? problem(
          'READ_ONLY',
          `The token has no permission to write this to ${owner}/${name}: ${reason}.`,
          `Give the token ${tokenNeeds.write}. ${RERUN}`,
        )
      : problem(
          'FORBIDDEN',
          `The token may not read this from ${owner}/${name}: ${reason}.`,
          hasToken ? `Give the token ${tokenNeeds.read}.` : noToken(hosted).hint,
        );
  }
  if (status === 404) {
    const path = cause.url.pathname.replace(/^.*?\/(repos|projects)\//, '').replaceAll('%2F', '/');
    return problem(
      'NOT_FOUND',
      `${host.name} did not find ${path}.`,
      hasToken
        ? `Check the number and the repository. A private one stays hidden from a token that lacks ${tokenNeeds.read}.`
        : `A private repository needs a token. ${noToken(hosted).hint}`,
    );
  }
  return status >= 500
    ? problem('UNAVAILABLE', `${host.name} failed with status ${status}.`, `Try again in a while. ${RERUN}`)
    : problem(
        'REFUSED',
        `${words.name} refused the request (${status}): ${reason}.`,
        `Put that right, then try again. ${RERUN}`,
      );
}
