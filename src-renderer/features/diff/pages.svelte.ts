import type { Location, Workspace } from '../workspace/index.ts';

/** What the editor pane can show in place of a file's own view. */
export interface Page {
  /** The files that it shows itself. Opening any other leaves the page. */
  paths?: ReadonlySet<string>;
}

/** Which page is showing, if any is. */
export class Pages<Shown extends Page = Page> {
  readonly #workspace: Workspace;
  readonly #home: Shown;
  #asked = $state.raw<Shown | null>(null);

  /** Null while a file has the pane to itself. */
  readonly current = $derived.by(() => {
    const [page, { location }] = [this.#asked, this.#workspace];
    if (location) return page?.paths?.has(location.path) ? page : null;
    return page && !page.paths ? page : this.#home;
  });

  /** `home` shows while no file is open, and no other page was asked for. */
  constructor(workspace: Workspace, home: Shown) {
    this.#workspace = workspace;
    this.#home = home;
  }

  /** A page that shows files needs a location in one of them. With no page, the file gets its own view. */
  show(page: Shown | null, location: Location | null = null): void {
    this.#asked = page;
    if (location) this.#workspace.open(location);
    else this.#workspace.clearLocation();
  }

  /** Once a file outside a page has been opened, the page's own files no longer lead back into it. */
  leave(): void {
    this.#asked = null;
  }
}
