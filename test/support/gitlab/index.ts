import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { z } from 'zod';
import { serveGit } from '../git-http.ts';
import type { TestRepo } from '../repo.ts';
import { MERGE_REQUEST_ROUTES } from './merge-requests.ts';
import { NOTE_ROUTES } from './notes.ts';
import { departureOf } from './openapi.ts';
import { PATH_PARAMS } from './route.ts';
import { FORK_ID, notFound, PROJECT, Refusal, Site } from './site.ts';

export { Refusal };

interface SeenCall {
  /** As in `POST /projects/42/merge_requests/1/notes`. */
  line: string;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- whatever the client sent
  body: any;
}

/** Either may throw a `Refusal`, or give `drop` to cut the connection. By `after`, the request has been carried out. */
interface Fault {
  /** Narrows it to a call whose JSON holds this. */
  text?: string;
  before?: () => unknown;
  after?: () => unknown;
}

const ROUTES = Object.entries({ ...MERGE_REQUEST_ROUTES, ...NOTE_ROUTES }).map(([name, route]) => ({
  name,
  route,
  pattern: new RegExp(`^${name.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

/** As GitLab words it, as in `position[new_line] is invalid`. */
function faultOf(issue: z.core.$ZodIssue) {
  if (issue.code === 'unrecognized_keys') return `${issue.keys.join(', ')} is unknown`;
  const name = issue.path.map((key, at) => (at === 0 ? String(key) : `[${String(key)}]`)).join('');
  if (issue.input === undefined) return `${name} is missing`;
  return `${name} ${issue.code === 'invalid_value' ? 'does not have a valid value' : 'is invalid'}`;
}

function paged(items: unknown[], url: URL) {
  const size = Math.min(100, Number(url.searchParams.get('per_page') ?? 20));
  const page = Number(url.searchParams.get('page') ?? 1);
  const hasMore = page * size < items.length;
  const linkTo = (rel: string, number: number) => {
    const target = new URL(url);
    target.searchParams.set('page', String(number));
    return `<${target}>; rel="${rel}"`;
  };
  // With no total or last page, as GitLab answers for a long list.
  const link = [...(hasMore ? [linkTo('next', page + 1)] : []), linkTo('first', 1)].join(', ');
  return {
    json: items.slice((page - 1) * size, page * size),
    headers: { link, 'x-page': page, 'x-per-page': size, 'x-next-page': hasMore ? page + 1 : '' },
  };
}

/**
 * A stand-in self-managed GitLab on loopback, under the path /gitlab, with `repo` as acme/retail/shop. Open a merge
 * request with `site.openPull()`, push by committing to `repo`, and give the app `env` and a `checkout()`.
 */
export async function startGitLab(repo: TestRepo) {
  const site = new Site(repo);
  const calls: SeenCall[] = [];
  const departures: string[] = [];
  const faults: (Fault & { line: RegExp })[] = [];

  /** Refuses the request, and fails the test even if Assay carries on. */
  function depart(line: string, error: string, status = 400): never {
    departures.push(`${line}: ${error}`);
    throw new Refusal(status, { error });
  }

  function check<Shape extends z.ZodType>(line: string, schema: Shape, given: object) {
    const { data, error } = schema.safeParse(given, { reportInput: true });
    return error ? depart(line, error.issues.map(faultOf).join(', ')) : data;
  }

  function answer({ headers, method }: IncomingMessage, url: URL, { line, body }: SeenCall) {
    const token = String(headers['private-token'] ?? headers.authorization?.replace(/^Bearer /, '') ?? '');
    if (token && !Object.hasOwn(site.accounts, token)) throw new Refusal(401, '401 Unauthorized');
    const { username = null, scope } = site.accounts[token] ?? {};
    const { name, route, pattern } =
      ROUTES.find((one) => one.pattern.test(line)) ?? depart(line, '404 Not Found', 404);
    const inPath = Object.fromEntries(
      Object.entries(pattern.exec(line).groups ?? {}).map(([key, value]) => [key, decodeURIComponent(value)]),
    );
    const query = Object.fromEntries(url.searchParams);
    if (Object.keys(body).length > 0 && !headers['content-type']?.startsWith('application/json'))
      depart(line, 'the body is not declared as JSON', 415);
    const params = {
      ...check(line, PATH_PARAMS, inPath),
      ...check(line, z.strictObject(route.params ?? {}), { ...query, ...body }),
    };
    const departure = departureOf(name, { ...inPath, ...query }, body);
    if (departure) depart(line, departure);

    if (!username && (route.needsToken || method !== 'GET')) throw new Refusal(401, '401 Unauthorized');
    if (method !== 'GET' && scope !== 'api')
      throw new Refusal(403, {
        error: 'insufficient_scope',
        error_description: 'The request requires higher privileges than provided by the access token.',
      });
    const isShown = [PROJECT.path, String(PROJECT.id), String(FORK_ID)].includes(inPath.id?.toLowerCase());
    if ('id' in inPath && (!isShown || (site.isPrivate && !username))) throw notFound('Project');
    const pull = 'merge_request_iid' in inPath ? site.pull(inPath.merge_request_iid) : undefined;
    const json = route.answer({ site, username, pull, params });
    if (route.params?.page) return paged(json as unknown[], url);
    return { json, status: route.status ?? (method === 'POST' ? 201 : 200) };
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url, site.url);
    if (url.href.startsWith(`${site.url}/${PROJECT.path}.git/`)) return serveGit(site, request, response);
    const send = (status: number, json: unknown, headers = {}) =>
      void response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify(json));
    try {
      const call = {
        line: `${request.method} ${(url.origin + url.pathname).replace(`${site.url}/api/v4`, '')}`,
        body: JSON.parse((await readText(request)) || '{}'),
      };
      calls.push(call);
      const at = faults.findIndex(
        ({ line, text = '' }) => line.test(call.line) && JSON.stringify(call.body).includes(text),
      );
      const [fault] = at < 0 ? [] : faults.splice(at, 1);
      if ((await fault?.before?.()) === 'drop') return void response.destroy();
      const { status = 200, json, headers = {} } = { ...answer(request, url, call) };
      if ((await fault?.after?.()) === 'drop') return void response.destroy();
      send(status, json, headers);
    } catch (error) {
      if (error instanceof Refusal) return send(error.status, error.json, error.headers);
      departures.push(`The stand-in threw: ${error.stack}`);
      send(400, { message: String(error) });
    }
  }

  const server = createServer((request, response) => void handle(request, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  site.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/gitlab`;

  /** Fails if any request departed from GitLab's API. */
  async function close() {
    if (!server.listening) return;
    server.close().closeAllConnections();
    await once(server, 'close');
    if (departures.length > 0) throw new Error(departures.join('\n'));
  }

  return {
    site,
    /** A project's access token. `site.accounts` has others. */
    env: { GITLAB_URL: site.url, GITLAB_TOKEN: 'bot-token' },
    calls,
    departures,
    /** The calls that could change something. */
    writes: () => calls.filter(({ line }) => !line.startsWith('GET')),
    /** Applies to the next call whose line matches, once. */
    onNext: (line: RegExp, fault: Fault) => void faults.push({ line, ...fault }),
    /** A clone that has only `main`, and whose `origin` is this server. */
    checkout(...cloneOptions: string[]) {
      const clone = repo.clone('--single-branch', '--branch=main', ...cloneOptions);
      clone.git('remote', 'set-url', 'origin', `${site.url}/${PROJECT.path}.git`);
      return clone;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
