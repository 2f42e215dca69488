import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import {
  Rejection,
  uncached,
  type Answer,
  type Billed,
  type Reading,
  type Scripted,
  type SeenRequest,
} from './script.ts';

export interface ServerOptions {
  /** The ids that exist. By default any does, except one that contains "unknown". */
  models?: string[];
  contextWindow?: number;
  tls?: { key: string; cert: string };
  /** Another loopback address, for a test of a proxy: 127.0.0.1 is always reached directly. */
  host?: string;
}

export interface Stream {
  billed: Billed;
  /** Up to the end of the text, and from there on. */
  opening: string[];
  closing: string[];
  errorFrame: string;
  /** Sent as JSON in place of the frames, by a server that does not stream. */
  whole?: object;
}

/** One vendor's wire format and rules. */
export interface Vendor {
  /** `PROVIDER/ID` of a model that it serves. */
  model: string;
  basePath: string;
  env(url: string, key: string): Record<string, string>;
  isAuthorized(request: IncomingMessage, key: string): boolean;
  /** Throws a `Rejection` for whatever the vendor refuses. */
  read(request: IncomingMessage, body: SeenRequest['body'], contextWindow: number | undefined): Reading;
  stream(request: SeenRequest, answer: Answer, contextWindow: number | undefined): Stream;
  /** Where the vendor departs from the usual HTTP status. */
  statusFor?(status: number): number;
  errorBody(rejection: Rejection): object;
  modelList(ids: string[]): object;
}

type Responder = (request: SeenRequest) => Scripted | Promise<Scripted>;

const KEY = 'stand-in-key-for-tests';

function sendJson(response: ServerResponse, status: number, body: object, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

function parseBody(raw: string) {
  try {
    return JSON.parse(raw, (_key, value) => {
      if (typeof value === 'string' && !value.isWellFormed()) throw new Error('no low surrogate in string');
      return value;
    });
  } catch (error) {
    throw new Rejection(400, `The request body is not valid JSON: ${error}`);
  }
}

export async function startVendor(
  vendor: Vendor,
  { models, contextWindow, tls, host = '127.0.0.1' }: ServerOptions = {},
) {
  const requests: SeenRequest[] = [];
  const rejections: string[] = [];
  const queue: Scripted[] = [];
  let responder: Responder = () => ({ status: 400, message: 'The stand-in has no reply scripted.' });

  function refuse(response: ServerResponse, rejection: Rejection, headers = {}) {
    const status = vendor.statusFor?.(rejection.status) ?? rejection.status;
    sendJson(response, status, vendor.errorBody(rejection), headers);
  }

  async function play(seen: SeenRequest, scripted: Scripted, response: ServerResponse) {
    const answer = typeof scripted === 'string' ? { text: scripted } : scripted;
    if ('status' in answer) {
      const { status, message = `Scripted failure ${status}`, retryAfter = 0 } = answer;
      const headers = retryAfter === null ? {} : { 'retry-after': String(retryAfter) };
      return refuse(response, new Rejection(status, message), headers);
    }
    const text = answer.json === undefined ? answer.text : JSON.stringify(answer.json);
    const { billed, opening, closing, errorFrame, whole } = vendor.stream(
      seen,
      { ...answer, text },
      contextWindow,
    );
    seen.billed = billed;
    if (whole) return sendJson(response, 200, whole);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [at, frame] of opening.entries()) {
      await answer.beforeEachFrame?.(opening.length - at);
      await new Promise((written) => response.write(frame, written));
    }
    await answer.holdUntil;
    if (answer.breakOff === 'reset') response.socket?.end();
    else response.end({ error: errorFrame, close: '', none: closing.join('') }[answer.breakOff ?? 'none']);
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const raw = await readText(request);
    if (!vendor.isAuthorized(request, KEY)) {
      const offered = request.headers.authorization ?? request.headers['x-goog-api-key'];
      throw new Rejection(401, `Incorrect API key provided: ${offered}`);
    }
    if (request.method === 'GET' && /^\/v1(beta)?\/models(\?|$)/.test(request.url ?? '')) {
      return sendJson(response, 200, vendor.modelList(models ?? [vendor.model.replace(/^.*?\//, '')]));
    }
    if (request.method !== 'POST') throw new Rejection(404, 'Not found');
    const body = parseBody(raw);
    const reading = vendor.read(request, body, contextWindow);
    if (models ? !models.includes(reading.model) : reading.model.includes('unknown')) {
      throw new Rejection(404, `model: ${reading.model}`);
    }
    const seen = { ...reading, body, raw, headers: request.headers, billed: uncached(0) };
    requests.push(seen);
    await play(seen, queue.shift() ?? (await responder(seen)), response);
  }

  function listener(request: IncomingMessage, response: ServerResponse) {
    handle(request, response).catch((error) => {
      const rejection =
        error instanceof Rejection ? error : new Rejection(400, `The stand-in threw: ${error.stack}`);
      rejections.push(rejection.message);
      if (response.headersSent) response.destroy();
      else refuse(response, rejection);
    });
  }

  const server = (tls ? createTlsServer(tls, listener) : createServer(listener)).listen(0, host);
  await once(server, 'listening');
  const url = `${tls ? 'https' : 'http'}://${host}:${(server.address() as AddressInfo).port}${vendor.basePath}`;

  async function close() {
    if (!server.listening) return;
    server.close().closeAllConnections();
    await once(server, 'close');
  }

  return {
    url,
    key: KEY,
    model: vendor.model,
    /** The variables that point Assay at this server. */
    env: vendor.env(url, KEY),
    /** The requests that passed the vendor's rules, in order. */
    requests,
    /** Why each of the others was refused. */
    rejections,
    /** Queues replies, one per request. */
    reply: (...replies: Scripted[]) => void queue.push(...replies),
    /** Answers whenever the queue is empty. */
    respond: (next: Responder) => void (responder = next),
    close,
    [Symbol.asyncDispose]: close,
  };
}

export type VendorServer = Awaited<ReturnType<typeof startVendor>>;
