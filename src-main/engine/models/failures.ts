import { problemOf, type Problem } from '#contract/errors.ts';
import { describeNetworkFailure } from '../platform/network/index.ts';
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

type FailureKind = [code: string, what: string, hint: string, isRetryable?: boolean];

const OVERFLOW =
  /exceed_context_size|context_length_exceeded|request_too_large|prompt is too long|context (length|size|window)|input token count.*exceeds/i;

/** Causes that vendors report under several statuses, so only their words tell them apart. The first match counts. */
const KINDS_BY_TEXT: [RegExp, FailureKind][] = [
  [
    /anthropic-workspace-id/,
    [
      'MODEL_WORKSPACE',
      'needs a valid workspace for this key',
      'Give the workspace’s id in Settings, or set ANTHROPIC_WORKSPACE_ID.',
    ],
  ],
  [
    /insufficient_quota|billing_error|credit balance|API usage limits|budget_exceeded/i,
    [
      'MODEL_UNPAID',
      'says that the account has no credit',
      'Add credit or raise the spending limit there, or choose another provider.',
    ],
  ],
  [
    /not support (tools?|function)|support tool use|(tools?|tool use|function calling) (is |are )?not (supported|enabled)|--enable-auto-tool-choice|--jinja/i,
    [
      'MODEL_REQUEST_REJECTED',
      'rejected the request',
      'Choose a model that supports tools, or turn tool calls on at the server.',
    ],
  ],
  [
    /content_filter|content_policy|content management policy|invalid_prompt/i,
    [
      'MODEL_REFUSED',
      'filtered the request',
      'Choose another model, or change the provider’s content filter.',
    ],
  ],
  [
    /(location|country|region).{0,30}not supported|unsupported_country/i,
    ['MODEL_FORBIDDEN', 'does not serve this region', 'Choose another provider.'],
  ],
  [
    /not a valid model|invalid model|model_not_found|no models? loaded|unexpected endpoint/i,
    ['MODEL_UNKNOWN', 'has no such model or path', 'Check the model and the address in Settings.'],
  ],
];

const ANSWER_TOO_LONG = /max_?(output_?|completion_|new_)?tokens/i;

function classifyRejection(text: string): FailureKind {
  const hint = ANSWER_TOO_LONG.test(text)
    ? 'Lower this model’s maxOutputTokens, under "models" in settings.json.'
    : /schema|output_config|structured output|response_format/i.test(text)
      ? 'Choose a model that supports structured output.'
      : 'The message is the provider’s own. If it names nothing that you can change, choose another model.';
  return ['MODEL_REQUEST_REJECTED', 'rejected the request', hint];
}

function classify(
  { message, details: { status, type, headers, cause } }: ProviderError,
  { baseUrl, timeoutMs }: Connection,
): FailureKind {
  const { host } = new URL(baseUrl);
  const text = `${type ?? ''} ${message}`;
  const network = describeNetworkFailure(cause);
  // No vendor refuses with a web page.
  if ((status === 401 || status === 403) && headers?.get('content-type')?.includes('text/html')) {
    const hint =
      'A proxy or gateway refused it. Check the user and password in the proxy’s address, and that it allows this host.';
    return ['MODEL_UNREACHABLE', `cannot be reached at ${host}`, hint];
  }
  if (status === 401 || /authentication_error|API_KEY_INVALID|API key (not valid|expired)/.test(text))
    return ['KEY_REJECTED', 'rejected the key', 'Check the key in Settings, or the variable that holds it.'];
  const [, known] =
    KINDS_BY_TEXT.find(([pattern]) => pattern.test(status === 402 ? 'billing_error' : text)) ?? [];
  if (known) return known;
  if (status === 403)
    return ['MODEL_FORBIDDEN', 'denied access', 'Check that this key may use this model, or choose another.'];
  if (status === 404 || status === 405)
    return [
      'MODEL_UNKNOWN',
      `has no such model or path at ${host}`,
      'Check the model and the address in Settings.',
    ];
  if (status !== undefined && status >= 300 && status < 400)
    return [
      'MODEL_REDIRECTED',
      `at ${host} answered with a redirect`,
      'Assay follows none. Set the final address in Settings.',
    ];
  if (status === 429 || /rate_limit|RESOURCE_EXHAUSTED/.test(type ?? ''))
    return ['MODEL_RATE_LIMITED', 'is limiting the rate of requests', 'Wait a little, then try again.', true];
  if (status === 413 || OVERFLOW.test(text))
    return [
      'PROMPT_TOO_LARGE',
      'found the prompt too large for the model',
      'Send less, or set this model’s real context size in Settings.',
    ];
  if (status === 529 || status === 503 || /overloaded/i.test(text))
    return ['MODEL_OVERLOADED', 'is overloaded', 'Try again shortly, or choose another model.', true];
  if (status === 408)
    return ['MODEL_TIMEOUT', 'gave up on the request', 'Try again, or choose a faster model.', true];
  if (network?.kind === 'timeout') {
    const hint = 'Try again. For a slow model, raise the timeout in Settings (ASSAY_MODEL_TIMEOUT).';
    return [
      'MODEL_TIMEOUT',
      `did not answer in time${timeoutMs ? ` (${timeoutMs / 1000} s of silence)` : ''}`,
      hint,
      true,
    ];
  }
  if (status !== undefined && status >= 400)
    return status >= 500 || status === 409
      ? ['MODEL_SERVER_ERROR', `failed with HTTP ${status}`, 'Try again shortly.', true]
      : classifyRejection(text);
  if (network?.kind === 'certificate')
    return [
      'MODEL_CERTIFICATE',
      `at ${host} has a certificate that is not trusted (${network.reason})`,
      network.hint,
    ];
  if (network)
    return [
      'MODEL_UNREACHABLE',
      `cannot be reached at ${host} (${network.reason})`,
      network.hint,
      !/answered 4/.test(network.reason),
    ];
  if (type === 'empty_answer')
    return ['MODEL_SILENT', 'gave no answer', 'Try again, or choose another model.', true];
  return ['MODEL_INTERRUPTED', 'broke off before the answer was complete', 'Try again.', true];
}

interface Connection {
  label: string;
  baseUrl: string;
  key: string | null;
  timeoutMs?: number;
}

export async function describeFailure(error: unknown, connection: Connection): Promise<Failure> {
  const { label, key } = connection;
  if (!(error instanceof ProviderError)) {
    const problem = problemOf(error);
    const message = await maskOutgoing(problem.message, key);
    return { problem: { ...problem, message }, isRetryable: false, retryAfterMs: null };
  }
  const [code, what, hint, isRetryable = false] = classify(error, connection);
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
