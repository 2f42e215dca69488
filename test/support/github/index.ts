import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { serveGit } from '../git-http.ts';
import type { TestRepo } from '../repo.ts';
import { answerGraphql } from './graphql.ts';
import { departureOf } from './openapi.ts';
import { ROUTES } from './rest.ts';
import { NAME, OWNER, Refusal, Site } from './site.ts';

export { Refusal };

export interface SeenCall {
  /** As in `POST /repos/acme/shop/pulls/1/reviews`. */
  line: string;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the client sent
  body: any;
}

/** Either may throw a `Refusal`, or give `drop` to cut the connection. By `after`, the request has been carried out. */
interface Fault {
  before?: () => unknown;
  after?: () => unknown;
}

const API = '/api/v3';
const PATTERNS = Object.keys(ROUTES).map((name) => ({
  name,
  pattern: new RegExp(`^${name.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

function paged(items: unknown[], url: URL) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 30));
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    json: items.slice((page - 1) * size, page * size),
    headers: page * size < items.length ? { link: `<${next}>; rel="next"` } : {},
  };
}

/**
 * A stand-in GitHub Enterprise server on loopback, with `repo` as acme/shop. Open a pull request with
 * `site.openPull()`, push by committing to `repo`, and give the app `env` and a `checkout()`.
 */
export async function startGitHub(repo: TestRepo, host = '127.0.0.1') {
  const site = new Site(repo);
  const calls: SeenCall[] = [];
  const departures: string[] = [];
  const faults: (Fault & { line: RegExp })[] = [];

  function answer(request: IncomingMessage, url: URL, { line, body }: SeenCall) {
    const token = request.headers.authorization?.replace(/^(token|bearer) /i, '');
    if (token !== undefined && !Object.hasOwn(site.accounts, token))
      throw new Refusal(401, 'Bad credentials');
    const account = token === undefined ? null : site.accounts[token];
    if (line === 'POST /api/graphql') return { json: answerGraphql(site, account, body) };

    const { name, pattern } = PATTERNS.find((one) => one.pattern.test(line)) ?? {};
    const params = Object.fromEntries(
      Object.entries(pattern?.exec(line).groups ?? {}).map(([key, value]) => [
        key,
        decodeURIComponent(value),
      ]),
    );
    const departure = name
      ? departureOf(name, { ...params, ...Object.fromEntries(url.searchParams) }, body)
      : `${line} is no route`;
    if (departure) {
      departures.push(departure);
      throw name ? new Refusal(422, 'Invalid request.', [departure]) : new Refusal(404, 'Not Found');
    }
    const isHidden = params.owner !== OWNER || params.repo !== NAME || (site.isPrivate && !account);
    if ('owner' in params && isHidden) throw new Refusal(404, 'Not Found');
    const route = ROUTES[name];
    if (route.needs && !account) throw new Refusal(401, 'Requires authentication');
    if (route.needs && !account.writes.includes(route.needs))
      throw new Refusal(403, 'Resource not accessible by integration', undefined, {
        'x-accepted-github-permissions': `${route.needs}=write`,
      });
    const json = route.answer({ site, account, params, body });
    return Array.isArray(json) ? paged(json, url) : { json, status: route.status };
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, site.url);
    if (url.pathname.startsWith(`/${OWNER}/${NAME}.git/`)) return serveGit(site, request, response);
    const send = (status: number, json: unknown, headers = {}) =>
      void response
        .writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers })
        .end(JSON.stringify(json));
    try {
      const call = {
        line: `${request.method} ${url.pathname.replace(API, '')}`,
        body: JSON.parse((await readText(request)) || 'null'),
      };
      calls.push(call);
      const at = faults.findIndex(({ line }) => line.test(call.line));
      const [fault] = at < 0 ? [] : faults.splice(at, 1);
      if ((await fault?.before?.()) === 'drop') return void response.destroy();
      const { status = 200, json, headers = {} } = { ...answer(request, url, call) };
      if ((await fault?.after?.()) === 'drop') return void response.destroy();
      send(status, json, headers);
    } catch (error) {
      if (error instanceof Refusal)
        return send(error.status, { message: error.message, errors: error.errors }, error.headers);
      departures.push(`The stand-in threw: ${error.stack}`);
      send(400, { message: String(error) });
    }
  }

  const server = createServer((request, response) => void handle(request, response)).listen(0, host);
  await once(server, 'listening');
  site.url = `http://${host}:${(server.address() as AddressInfo).port}`;

  /** Fails if any request departed from GitHub's description of its API. */
  async function close() {
    if (!server.listening) return;
    server.close().closeAllConnections();
    await once(server, 'close');
    if (departures.length > 0) throw new Error(departures.join('\n'));
  }

  return {
    site,
    /** As in a GitHub Actions job. `site.accounts` has other tokens. */
    env: {
      GITHUB_API_URL: site.url + API,
      GITHUB_TOKEN: 'actions-token',
      GITHUB_REPOSITORY: `${OWNER}/${NAME}`,
    },
    calls,
    departures,
    /** The calls that could change something. */
    writes: () =>
      calls.filter(({ line, body }) => !line.startsWith('GET') && !body?.query?.startsWith('query')),
    /** Applies to the next call whose line matches, once. */
    onNext: (line: RegExp, fault: Fault) => void faults.push({ line, ...fault }),
    /** A clone that has only `main`, and whose `origin` is this server. */
    checkout(...cloneOptions: string[]) {
      const clone = repo.clone('--single-branch', '--branch=main', ...cloneOptions);
      clone.git('remote', 'set-url', 'origin', `${site.url}/${OWNER}/${NAME}.git`);
      return clone;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

export type GitHubServer = Awaited<ReturnType<typeof startGitHub>>;
