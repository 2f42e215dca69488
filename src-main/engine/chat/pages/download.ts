import { lookup, type LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { MIMEType } from 'node:util';
import { AssayError } from '#contract/errors.ts';
import type { Network } from '../../platform/network/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import { permittedAddresses } from './address-guard.ts';
import type { DownloadedPage } from './page-cache.ts';
import { htmlToText } from './page-text.ts';

const MAX_REDIRECTS = 5;
const MAX_BYTES = 3 * 1024 * 1024;
const MAX_CHARACTERS = 60_000;
const TIME_LIMIT_MS = 20_000;
const TEXT_TYPE = /^text\/|^application\/(.*\+)?(json|xml|yaml|toml|javascript)$/;

export interface DownloadOptions {
  /** Hosts that may be fetched although their address is private. */
  allowedHosts: readonly string[];
  /** Opens a connection that resolves the page's host through `lookup`. */
  connect(lookup: LookupFunction): Promise<Network>;
  signal?: AbortSignal | undefined;
}

function failed(url: string, reason: string, cause?: unknown): AssayError {
  return new AssayError('URL_FAILED', `Assay could not read ${url}: ${reason}.`, {
    hint: 'Check the address and your connection. For a page behind a sign-in, paste its text instead.',
    cause,
  });
}

function parseWebAddress(text: string, from?: URL): URL {
  const url = URL.parse(text, from?.href);
  if (url && /^https?:$/.test(url.protocol) && url.username + url.password === '') return url;
  throw new AssayError(
    'URL_INVALID',
    `${from ? `${from.href} leads to an address that` : 'This address'} cannot be fetched.`,
    {
      hint: 'Give an http:// or https:// address with no user name or password in it.',
    },
  );
}

/** Resolves the page's host to the checked addresses. Any other host is the user's proxy. */
function pinLookup({ hostname }: URL, addresses: LookupAddress[] | null): LookupFunction {
  return (host, options, done) => {
    if (host !== hostname || !addresses) lookup(host, options, done);
    else if (options.all) done(null, addresses);
    else done(null, addresses[0]?.address ?? '', addresses[0]?.family);
  };
}

async function readPage(url: URL, response: Response): Promise<DownloadedPage> {
  if (!response.ok) throw failed(url.href, `the server answered ${response.status}`);
  const type = new MIMEType(response.headers.get('content-type') ?? 'text/plain');
  if (!TEXT_TYPE.test(type.essence)) throw failed(url.href, `it is ${type.essence}, not text`);
  const decoder = new TextDecoder(type.params.get('charset') ?? 'utf-8');
  let [body, bytes] = ['', 0];
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    body += decoder.decode(chunk, { stream: true });
    if ((bytes += chunk.length) > MAX_BYTES) break;
  }
  const page = type.subtype.includes('html') ? htmlToText(body) : { title: '', text: body };
  if (page.text.trim() === '') throw failed(url.href, 'it has no text, or needs JavaScript to show any');
  const text = await maskSecrets(page.text);
  return {
    title: page.title.slice(0, 200) || url.host + url.pathname,
    text: text.slice(0, MAX_CHARACTERS).toWellFormed(),
    cut: bytes > MAX_BYTES || text.length > MAX_CHARACTERS,
  };
}

/** Sends no cookie or credential. Every hop's address is checked, and the connection goes to the one checked. */
export async function downloadPage(address: string, options: DownloadOptions): Promise<DownloadedPage> {
  const timeout = AbortSignal.timeout(TIME_LIMIT_MS);
  const signal = AbortSignal.any([timeout, ...(options.signal ? [options.signal] : [])]);
  let url = parseWebAddress(address);
  try {
    for (let hop = 0; hop <= MAX_REDIRECTS; hop += 1) {
      const network = await options.connect(
        pinLookup(url, await permittedAddresses(url, options.allowedHosts)),
      );
      try {
        const headers = {
          accept: 'text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.1',
          'user-agent': 'Assay',
        };
        const response = await network.fetch(url.href, { headers, signal });
        const location = response.status >= 300 && response.status < 400 && response.headers.get('location');
        if (!location) return await readPage(url, response);
        url = parseWebAddress(location, url);
      } finally {
        await network.close();
      }
    }
  } catch (error) {
    if (error instanceof AssayError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw failed(
      url.href,
      timeout.aborted ? `it took too long (over ${TIME_LIMIT_MS / 1000} s)` : message,
      error,
    );
  }
  throw failed(address, `it redirects too many times (over ${MAX_REDIRECTS})`);
}
