import type { Location, Workspace } from '../workspace/index.ts';
import type { Page, Pages } from './pages.svelte.ts';

const MOST_REMEMBERED = 100;

interface Stop {
  page: Page | null;
  location: Location | null;
}

/** Going from file to file within one page is scrolling, and no jump. */
function isJump(from: Stop, { page, location }: Stop): boolean {
  if (from.page !== page) return true;
  if (location?.line === undefined) return !page && from.location?.path !== location?.path;
  return from.location?.path !== location.path || from.location.line !== location.line;
}

/** Back and forward through the places and pages that the reader has jumped from. */
export class History {
  readonly #workspace: Workspace;
  readonly #pages: Pages;
  #back = $state.raw<readonly Stop[]>([]);
  #forward = $state.raw<readonly Stop[]>([]);
  #current: Stop | null = null;

  constructor(workspace: Workspace, pages: Pages) {
    this.#workspace = workspace;
    this.#pages = pages;
  }

  get canGoBack(): boolean {
    return this.#back.length > 0;
  }

  get canGoForward(): boolean {
    return this.#forward.length > 0;
  }

  /** To be called before the editor moves its cursor to the workspace's location. */
  follow(): void {
    const next = this.#shown();
    if (next.page === this.#current?.page && next.location === this.#current.location) return;
    const left = this.#here();
    this.#current = next;
    if (!left || !isJump(left, next)) return;
    this.#back = [...this.#back, left].slice(-MOST_REMEMBERED);
    this.#forward = [];
  }

  back(): void {
    [this.#back, this.#forward] = this.#travel(this.#back, this.#forward);
  }

  forward(): void {
    [this.#forward, this.#back] = this.#travel(this.#forward, this.#back);
  }

  #shown(): Stop {
    return { page: this.#pages.current, location: this.#workspace.location };
  }

  #here(): Stop | null {
    const [current, { cursor }] = [this.#current, this.#workspace];
    if (!current?.location) return current;
    const { path } = current.location;
    return { page: current.page, location: cursor?.path === path ? cursor : { path } };
  }

  #travel(from: readonly Stop[], to: readonly Stop[]): [readonly Stop[], readonly Stop[]] {
    const [target, left] = [from.at(-1), this.#here()];
    if (!target) return [from, to];
    this.#pages.show(target.page, target.location && { ...target.location, preview: true, focus: true });
    this.#current = this.#shown();
    return [from.slice(0, -1), left ? [...to, left] : to];
  }
}
