import { SvelteSet } from 'svelte/reactivity';
import { agentNameOf, type Comment } from '#contract/comment.ts';
import { rangeOf } from '#contract/review-wording.ts';
import { client, Persisted } from '../../client/index.ts';
import { undoHistory } from '../../commands/index.ts';
import { getTriage } from '../findings/index.ts';
import { getWorkspace } from '../workspace/index.ts';

/** The replies that the reviewer is writing. They outlast a restart. */
export class ReplyDrafts {
  readonly #workspace = getWorkspace();
  readonly #triage = getTriage();
  /** By comment id. */
  readonly #texts = new Persisted<Record<string, string> | null>(
    `replies:${this.#workspace.repo.root}`,
    null,
  );
  readonly #editedHere = new SvelteSet<string>();

  /** A kill just after a reply was saved leaves its draft stored, or an earlier state of that draft. */
  draftFor({ id, replies }: Comment): string | undefined {
    const text = this.#texts.value?.[id];
    if (text === undefined || this.#editedHere.has(id)) return text;
    const saved = replies.findLast((reply) => agentNameOf(reply) === null);
    return saved?.body.startsWith(text.trimEnd()) ? undefined : text;
  }

  setDraft({ id }: Comment, text: string | undefined): void {
    this.#editedHere.add(id);
    const entries = Object.entries({ ...this.#texts.value, [id]: text }).filter(
      ([, kept]) => kept !== undefined,
    );
    this.#texts.value = entries.length > 0 ? (Object.fromEntries(entries) as Record<string, string>) : null;
  }

  async save(comment: Comment): Promise<void> {
    const { repo, change } = this.#workspace;
    const reply = {
      repo: repo.root,
      branch: change?.range.branch,
      id: comment.id,
      body: this.draftFor(comment) ?? '',
    };
    await this.#triage.take(async () => (await client.triage.reply(reply)).step, comment);
    this.setDraft(comment, undefined);
    this.#triage.focusCode();
  }

  discard(comment: Comment): void {
    const text = this.draftFor(comment);
    const drop = (): void => this.setDraft(comment, undefined);
    drop();
    this.#triage.focusCode();
    if (!text?.trim()) return;
    const name = `Reply discarded at ${rangeOf(comment)}`;
    undoHistory.announce(undoHistory.record({ name, undo: () => this.setDraft(comment, text), redo: drop }));
  }
}
