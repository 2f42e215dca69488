import type { InboxItem } from '#contract/inbox.ts';
import type { Database } from './connection.ts';
import { tryWriting } from './disk-faults.ts';
import { readViewStateAt, saveViewState } from './view-state.ts';

type List = 'items' | 'measured' | 'pulls' | 'hidden';

/** A hidden item shows again once this differs. */
const stateOf = ({ branch, section, moved, uncommitted, files, openComments, at }: InboxItem): string =>
  JSON.stringify([branch, section, moved, uncommitted, files, openComments, at]);

/** What the inbox last found in one recent repository. All but what was hidden can be worked out again. */
export class InboxStore {
  readonly #db: Database;
  readonly #root: string;

  constructor(db: Database, root: string) {
    this.#db = db;
    this.#root = root;
  }

  read<Entry>(list: List): Entry[] {
    return (readViewStateAt(this.#db, this.#keyOf(list)) as Entry[] | undefined) ?? [];
  }

  /** Most refreshes find nothing new, and each write waits for the disk. */
  save(list: List, entries: readonly unknown[]): void {
    if (JSON.stringify(entries) !== JSON.stringify(this.read(list)))
      tryWriting(() => saveViewState(this.#db, this.#keyOf(list), entries));
  }

  withoutHidden(items: InboxItem[]): InboxItem[] {
    const hidden = new Set(this.read<string>('hidden'));
    return hidden.size === 0 ? items : items.filter((item) => !hidden.has(stateOf(item)));
  }

  setHidden(branch: string, isHidden: boolean): void {
    const were = new Set(this.read<string>('hidden'));
    const hidden = this.read<InboxItem>('items').filter((item) =>
      item.branch === branch ? isHidden : were.has(stateOf(item)),
    );
    saveViewState(this.#db, this.#keyOf('hidden'), hidden.map(stateOf));
  }

  #keyOf(list: List): string {
    return `_inbox.${list}:${JSON.stringify(this.#root)}`;
  }
}
