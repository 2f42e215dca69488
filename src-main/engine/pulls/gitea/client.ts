import type { User } from 'gitea-js';
import type { ForgeWords } from '#contract/forges.ts';
import type { Transport } from '../transport/transport.ts';

export const WORDS: ForgeWords = { kind: 'gitea', name: 'Gitea', pull: 'pull request', sign: '#' };

/** No person can have this name. Gitea and Forgejo each call the account something else, and give it the id -2. */
export const ACTIONS_BOT = 'actions[bot]';
const ACTIONS_ID = -2;
const PAGE_SIZE = 50;

/** Gitea's description of its API marks every field as optional, although it always sends these. */
export type Sent<Shape, Field extends keyof Shape> = Shape & Required<Pick<Shape, Field>>;

export const loginOf = (user: User | null | undefined): string =>
  user?.id === ACTIONS_ID ? ACTIONS_BOT : (user?.login ?? 'ghost');

/** Requests to one repository. A path that starts with `/` is outside it. */
export class Gitea {
  readonly transport: Transport;

  constructor(transport: Transport) {
    this.transport = transport;
  }

  send(method: string, path: string, body?: object): Promise<Response> {
    const { hosted, token } = this.transport;
    const route = path.startsWith('/') ? path : `/repos/${hosted.owner}/${hosted.name}/${path}`;
    return this.transport.send(hosted.host.apiUrl + route, {
      method,
      headers: {
        'user-agent': 'assay',
        ...(token !== null && { authorization: `token ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: body && JSON.stringify(body),
    });
  }

  async json<Data>(method: string, path: string, body?: object): Promise<Data> {
    return this.transport.readJson<Data>(await this.send(method, path, body));
  }

  /**
   * A server chooses its own page size, and takes other people's drafts out of a page after cutting it. So a short page
   * is not the end, and the total that it states may never be reached.
   */
  async pages<Item>(path: string, itemsOf = (answer: unknown) => answer as Item[] | null): Promise<Item[]> {
    const items: Item[] = [];
    for (let page = 1; ; page++) {
      const query = `${path.includes('?') ? '&' : '?'}limit=${PAGE_SIZE}&page=${page}`;
      const response = await this.send('GET', path + query);
      const some = itemsOf(await this.transport.readJson(response)) ?? [];
      items.push(...some);
      if (some.length === 0 || items.length >= Number(response.headers.get('x-total-count') ?? Infinity))
        return items;
    }
  }
}
