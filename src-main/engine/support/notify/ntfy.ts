import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import { NTFY_VARIABLES } from '#contract/notify.ts';

export interface NtfyTarget {
  server: string;
  topic: string;
  token: string | null;
}

export interface NtfyMessage {
  title: string;
  message: string;
  /** From 1 to 5. Phones treat 3 as ordinary. */
  priority: number;
  /** Names of emoji, which go before the title. */
  tags: string[];
  /** What a tap opens. */
  click?: string | undefined;
}

const receiptSchema = z.object({ event: z.literal('message'), topic: z.string() });

const CHECK_SERVER = `Give the server’s own address, without the topic, in Settings or ${NTFY_VARIABLES.server}.`;

function authorization(token: string): string {
  return token.includes(':') ? `Basic ${Buffer.from(token).toString('base64')}` : `Bearer ${token}`;
}

function unreachable(host: string, cause: unknown): AssayError {
  const { name, cause: inner } = cause as Error & { cause?: NodeJS.ErrnoException };
  const reason = name === 'TimeoutError' ? 'it did not answer in time' : (inner?.code ?? 'no connection');
  return new AssayError('NTFY_UNREACHABLE', `ntfy cannot be reached at ${host} (${reason}).`, {
    hint: 'Check the address, the network or proxy, and that its certificate is trusted.',
    cause,
  });
}

function refusal(status: number, host: string, hasToken: boolean): AssayError {
  const where = `in Settings or ${NTFY_VARIABLES.token}`;
  const fault = (code: string, what: string, hint: string): AssayError =>
    new AssayError(code, `ntfy at ${host} ${what}.`, { hint });
  if (status === 401) return fault('NTFY_REFUSED', 'rejected the token', `Check the token ${where}.`);
  if (status === 403) {
    return hasToken
      ? fault('NTFY_REFUSED', 'does not let this token write to the topic', 'Grant it write access there.')
      : fault('NTFY_REFUSED', 'asks for a token to write to the topic', `Add one ${where}.`);
  }
  if (status === 429)
    return fault('NTFY_RATE_LIMITED', 'is limiting the rate of messages', 'Wait, or use your own server.');
  return status >= 500
    ? fault('NTFY_FAILED', `failed with HTTP ${status}`, 'Try again shortly.')
    : fault('NTFY_FAILED', `answered with HTTP ${status}`, CHECK_SERVER);
}

/** As JSON, because ntfy's other form puts the title in a header, which takes only ASCII. */
export async function publish(
  send: typeof fetch,
  { server, topic, token }: NtfyTarget,
  message: NtfyMessage,
  signal: AbortSignal,
): Promise<void> {
  const { host } = new URL(server);
  const response = await send(server.replace(/\/*$/, '/'), {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: authorization(token) }) },
    body: JSON.stringify({ topic, ...message }),
    signal,
  }).catch((cause: unknown) => Promise.reject(unreachable(host, cause)));
  if (!response.ok) throw refusal(response.status, host, token !== null);

  // A login page or another web server answers 200 too.
  const receipt = receiptSchema.safeParse(await response.json().catch(() => null));
  if (receipt.data?.topic !== topic) {
    throw new AssayError('NTFY_FAILED', `${host} answered, but did not publish to the topic.`, {
      hint: CHECK_SERVER,
    });
  }
}
