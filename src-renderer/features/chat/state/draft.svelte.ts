import { findUrls } from '#contract/chat-context.ts';
import type { Selection } from '#contract/chat-message.ts';
import { Persisted } from '../../../client/index.ts';

const isSame = (a: Selection, b: Selection): boolean =>
  a.path === b.path && a.side === b.side && a.first === b.first && a.last === b.last;

/** The prompt being written. It is saved as it is typed, for each branch. */
export class Draft {
  readonly #text: Persisted<string | null>;
  readonly #selections: Persisted<readonly Selection[] | null>;
  readonly #urls: Persisted<readonly string[] | null>;

  constructor(workspaceKey: string) {
    this.#text = new Persisted<string | null>(`chat.draft:${workspaceKey}`, null);
    this.#selections = new Persisted<readonly Selection[] | null>(`chat.selections:${workspaceKey}`, null);
    this.#urls = new Persisted<readonly string[] | null>(`chat.urls:${workspaceKey}`, null);
  }

  get text(): string {
    return this.#text.value ?? '';
  }

  set text(text: string) {
    this.#text.value = text || null;
  }

  get selections(): Selection[] {
    return [...(this.#selections.value ?? [])];
  }

  /** The pages that the user included. They go with every prompt until they are removed. */
  get urls(): string[] {
    return [...(this.#urls.value ?? [])];
  }

  /** The included pages, then the addresses in the text. */
  get offeredUrls(): string[] {
    const { urls } = this;
    return [...urls, ...findUrls(this.text).filter((url) => !urls.includes(url))];
  }

  /** Keeps what is already typed. */
  append(text: string): void {
    this.text = this.text.trim() === '' ? text : `${this.text.trimEnd()}\n\n${text}`;
  }

  quotes(selection: Selection): boolean {
    return this.selections.some((other) => isSame(other, selection));
  }

  quote(selection: Selection, quoted: boolean): void {
    const others = this.selections.filter((other) => !isSame(other, selection));
    const all = quoted ? [...others, selection] : others;
    this.#selections.value = all.length > 0 ? all : null;
  }

  includeUrl(url: string, included: boolean): void {
    const all = [...this.urls.filter((other) => other !== url), ...(included ? [url] : [])];
    this.#urls.value = all.length > 0 ? all : null;
  }

  /** Removes what was sent, and keeps whatever was added while it was on its way. */
  removeSent(text: string, selections: readonly Selection[]): void {
    if (this.text.startsWith(text)) this.text = this.text.slice(text.length).trimStart();
    for (const selection of selections) this.quote(selection, false);
  }
}
