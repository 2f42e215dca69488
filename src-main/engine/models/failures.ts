import { problemOf, type Problem } from '#contract/errors.ts';
import { maskOutgoing } from './mask.ts';

interface FailureDetails {
  /** Absent when no answer came, or the failure came in mid-stream. */
  status?: number | undefined;
  /** The vendor's own type or code. */
  type?: string | null | undefined;
  headers?: Headers | undefined;
  cause?: unknown;
}

/** Any vendor's failure in one form. Its message is the vendor's, and may quote the key. */
export class ProviderError extends Error {
  readonly details: FailureDetails;

  constructor(message: string, details: FailureDetails = {}) {
    super(message);
    this.details = details;
  }
}

export interface Failure {
  problem: Problem;
  isRetryable: boolean;
  retryAfterMs: number | null;
}

function retryAfterMs(headers: Headers | undefined): number | null {
  const milliseconds = headers?.get('retry-after-ms');
  const after = headers?.get('retry-after');
  if (!milliseconds && !after) return null;
  const wait = milliseconds ? Number(milliseconds) : Number(after) * 1000;
  const untilDate = Date.parse(after ?? '') - Date.now();
  const known = [wait, untilDate].find(Number.isFinite);
  return known === undefined ? null : Math.max(0, known);
}

/** The system's code, such as ECONNREFUSED, lies some causes deep. */
function codesOf(error: unknown, depth = 0): string {
  if (!(error instanceof Error) || depth > 6) return '';
  const code = 'code' in error && typeof error.code === 'string' ? error.code : '';
  const own = /timeout/i.test(error.name) ? 'TIMEOUT' : code;
  return `${own} ${codesOf(error.cause, depth + 1)}`.trim();
}

type FailureKind = [code: string, what: string, hint: string, isRetryable?: boolean];

const OVERFLOW =
  /exceed_context_size|context_length_exceeded|request_too_large|prompt is too long|context (length|size|window)|input token count.*exceeds/i;

function classify({ message, details: { status, type, cause } }: ProviderError, host: string): FailureKind {
  const text = `${type ?? ''} ${message}`;
  const codes = codesOf(cause);
  if (status === 401 || /authentication_error|API_KEY_INVALID|API key not valid/.test(text)) {
    return ['KEY_REJECTED', 'rejected the key', 'Check the key in Settings, or the variable that holds it.'];
  }
  if (status === 402 || /insufficient_quota|billing_error/.test(text)) {
    return [
      'MODEL_UNPAID',
      'says that the account has no credit',
      'Add credit there, or choose another provider.',
    ];
  }
  if (status === 403) {
    return ['MODEL_FORBIDDEN', 'denied access', 'Check that this key may use this model, or choose another.'];
  }
  if (status === 404) {
    return [
      'MODEL_UNKNOWN',
      `has no such model or path at ${host}`,
      'Check the model and the address in Settings.',
    ];
  }
  if (status !== undefined && status >= 300 && status < 400) {
    return [
      'MODEL_REDIRECTED',
      `at ${host} answered with a redirect`,
      'Assay follows none. Set the final address in Settings.',
    ];
  }
  if (status === 429 || /rate_limit/.test(type ?? '')) {
    return ['MODEL_RATE_LIMITED', 'is limiting the rate of requests', 'Wait a little, then try again.', true];
  }
  if (status === 413 || OVERFLOW.test(text)) {
    const hint = 'Send less, or set this model’s real context size in Settings.';
    return ['PROMPT_TOO_LARGE', 'found the prompt too large for the model', hint];
  }
  if (status === 529 || status === 503 || /overloaded/i.test(text)) {
    return ['MODEL_OVERLOADED', 'is overloaded', 'Try again shortly, or choose another model.', true];
  }
  if (status === 408 || /TIMEOUT/.test(codes.replace('CONNECT_TIMEOUT', ''))) {
    const hint = 'Try again. For a slow model, raise the timeout in Settings (ASSAY_MODEL_TIMEOUT).';
    return ['MODEL_TIMEOUT', 'did not answer in time', hint, true];
  }
  if (status !== undefined && status >= 400) {
    return status >= 500 || status === 409
      ? ['MODEL_SERVER_ERROR', `failed with HTTP ${status}`, 'Try again shortly.', true]
      : [
          'MODEL_REQUEST_REJECTED',
          'rejected the request',
          'Check that the model supports tools, or choose another.',
        ];
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(codes)) {
    const hint = 'If you trust its issuer, name its certificate file in Settings (ASSAY_CA_FILE).';
    return ['MODEL_CERTIFICATE', `at ${host} has a certificate that is not trusted (${codes})`, hint];
  }
  if (
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|ETIMEDOUT|CONNECT_TIMEOUT|UND_ERR_(PRX|ABORTED)/.test(codes)
  ) {
    const hint = 'Check the address, the network or proxy, and that the server is running.';
    return ['MODEL_UNREACHABLE', `cannot be reached at ${host} (${codes})`, hint, true];
  }
  if (type === 'empty_answer')
    return ['MODEL_SILENT', 'gave no answer', 'Try again, or choose another model.', true];
  return ['MODEL_INTERRUPTED', 'broke off before the answer was complete', 'Try again.', true];
}

interface Connection {
  label: string;
  baseUrl: string;
  key: string | null;
}

export async function describeFailure(error: unknown, { label, baseUrl, key }: Connection): Promise<Failure> {
  if (!(error instanceof ProviderError)) {
    const problem = problemOf(error);
    const message = await maskOutgoing(problem.message, key);
    return { problem: { ...problem, message }, isRetryable: false, retryAfterMs: null };
  }
  const [code, what, hint, isRetryable = false] = classify(error, new URL(baseUrl).host);
  const { status, type, headers } = error.details;
  // Vendors quote a rejected key, whole or in part.
  const isWorthQuoting = code !== 'KEY_REJECTED' && (status !== undefined || Boolean(type));
  const quote = isWorthQuoting
    ? (await maskOutgoing(error.message, key)).replace(/\s+/g, ' ').slice(0, 400)
    : '';
  return {
    problem: { code, message: quote ? `${label} ${what}: ${quote}` : `${label} ${what}.`, hint },
    isRetryable: isRetryable && headers?.get('x-should-retry') !== 'false',
    retryAfterMs: retryAfterMs(headers),
  };
}
