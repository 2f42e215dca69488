import type { LookupFunction } from 'node:net';
import { getCACertificates } from 'node:tls';
import { AssayError } from '#contract/errors.ts';
import { settingsSchema, type Settings } from '#contract/settings.ts';
import { certificatesIn, variable } from '../settings/index.ts';

export { describeNetworkFailure } from './failures.ts';

export interface NetworkOptions {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
  caFile: string | undefined;
  /** The longest silence, before an answer or within it. */
  timeoutMs: number;
}

export interface Network {
  fetch: typeof fetch;
  close(): Promise<void>;
}

export function readNetworkOptions(settings: Settings, env: NodeJS.ProcessEnv): NetworkOptions {
  const either = (name: string): string | undefined => env[name.toLowerCase()] || env[name] || undefined;
  const proxy = (name: string): string => {
    const address = either(name) ?? settings.proxy ?? '';
    return address === '' || address.includes('://') ? address : `http://${address}`;
  };
  const seconds = variable(env, 'ASSAY_MODEL_TIMEOUT', settingsSchema.shape.modelTimeoutSeconds, Number);
  return {
    httpProxy: proxy('HTTP_PROXY'),
    httpsProxy: proxy('HTTPS_PROXY'),
    noProxy: either('NO_PROXY') ?? '',
    caFile: env.ASSAY_CA_FILE || settings.caFile,
    timeoutMs: Math.ceil((seconds ?? settings.modelTimeoutSeconds) * 1000),
  };
}

/** Node's own `fetch` knows nothing of proxies or the system's certificates. */
export async function openNetwork(
  { caFile, timeoutMs, ...proxies }: NetworkOptions,
  lookup?: LookupFunction,
): Promise<Network> {
  if ([proxies.httpProxy, proxies.httpsProxy].some((proxy) => proxy !== '' && !URL.canParse(proxy))) {
    // It may hold a password, so it is not quoted.
    throw new AssayError('PROXY_INVALID', 'The proxy’s address is not a URL.', {
      hint: 'Correct HTTPS_PROXY and HTTP_PROXY, as in http://proxy:3128.',
    });
  }
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const ca = [...getCACertificates('default'), ...getCACertificates('system')];
  if (caFile) ca.push(certificatesIn(caFile));
  const dispatcher = new EnvHttpProxyAgent({
    ...proxies,
    noProxy: proxies.noProxy === '*' ? '*' : `${proxies.noProxy},localhost,127.0.0.1,[::1]`,
    connect: { ca, ...(lookup && { lookup }) },
    requestTls: { ca },
    proxyTls: { ca },
    headersTimeout: timeoutMs,
    bodyTimeout: timeoutMs,
  });
  // A redirect would carry the code, and some vendors' key headers, to a host that the user never named.
  const send = (url: string, init: object): unknown =>
    fetch(url, { ...init, dispatcher, redirect: 'manual' });
  // undici's types and the DOM's describe the same function.
  return { fetch: send as typeof globalThis.fetch, close: () => dispatcher.destroy() };
}

/** For git, which does not know Assay's setting, and reads `http_proxy` only in lower case. */
export function proxyEnvOf({ httpProxy, httpsProxy, noProxy }: NetworkOptions): NodeJS.ProcessEnv {
  if (httpProxy === '' && httpsProxy === '') return {};
  return {
    http_proxy: httpProxy,
    https_proxy: httpsProxy || httpProxy,
    no_proxy: noProxy === '*' ? '*' : `${noProxy},localhost,127.0.0.1,::1`,
  };
}
