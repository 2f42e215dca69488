import { ProviderError } from '../failures.ts';
import type { Endpoint } from '../provider.ts';

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Vendors nest their errors to different depths. OpenRouter has the upstream vendor's as text in `metadata.raw`. */
export function readError(value: unknown): { message?: string | undefined; type?: string | undefined } {
  const parsed = typeof value === 'string' ? parseOrKeep(value) : value;
  if (typeof parsed === 'string') return { message: parsed.trim() || undefined };
  if (typeof parsed !== 'object' || parsed === null) return {};
  if (Array.isArray(parsed)) return readError(parsed[0]);
  const { error, data, detail, metadata, message, msg, loc, type, code, status } = parsed as Record<
    string,
    unknown
  >;
  const inner = readError(
    (metadata as { raw?: unknown } | null | undefined)?.raw ??
      error ??
      data ??
      detail ??
      (typeof message === 'object' ? message : undefined),
  );
  const words = (...fields: unknown[]): string | undefined =>
    fields.filter((field) => typeof field === 'string').join(' ') || undefined;
  return {
    message: inner.message ?? words(message, Array.isArray(loc) && `${loc.join('.')}:`, msg),
    type: inner.type ?? words(type, code, status),
  };
}

export function httpError(status: number, body: string, headers: HeadersInit | undefined): ProviderError {
  const isPage = /^\s*<(!doctype|html|\?xml)/i.test(body);
  const { message = `HTTP ${status}`, type } = readError(isPage ? undefined : body);
  // Gemini says how long to wait in the body.
  const delay = /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  const all = new Headers(headers);
  if (delay && !all.has('retry-after')) all.set('retry-after', delay);
  return new ProviderError(message, { status, type, headers: all });
}

/** A site answers any path with its own page, which would otherwise read as an answer that broke off. */
export function rejectingPages(fetch: Endpoint['fetch']): Endpoint['fetch'] {
  return async (url, init) => {
    const response = await fetch(url, init);
    if (!response.ok || !response.headers.get('content-type')?.includes('text/html')) return response;
    await response.body?.cancel();
    return Response.json(
      { type: 'error', error: { type: 'not_found_error', message: 'It answered with a web page.' } },
      { status: 404 },
    );
  };
}
