import { AssayError } from '#contract/errors.ts';
import type { Severity } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import type { Comment, CommentInput, TriageState, TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { Pins, type Pin } from '../pins.ts';
import { branchKeyOf, TriageLog } from '../triage-log.ts';

interface Stored {
  pin: Pin;
  code: string | undefined;
  who: string;
  severity: Severity;
  body: string;
}

/** The reviewer's own comments on a change's branch, and their drafts. */
export class Comments {
  readonly #db: Database;
  readonly #key: { repo: string; branch: string };
  readonly #log: TriageLog;
  readonly #pins: Pins;

  constructor(db: Database, change: Change) {
    this.#db = db;
    this.#key = branchKeyOf(change);
    this.#log = new TriageLog(db, change);
    this.#pins = new Pins(db, change);
  }

  async list(): Promise<TriageState> {
    return { comments: await this.#placed(this.#saved()), drafts: await this.#placed(this.#drafts()) };
  }

  async save(input: CommentInput, who: string): Promise<TriageStep> {
    if (input.body.trim() === '') {
      throw new AssayError('COMMENT_EMPTY', 'The comment has no text.', {
        hint: 'Write something, or delete the comment.',
      });
    }
    const state = await this.#stateOf({ ...input, body: await maskSecrets(input.body.trimEnd()) }, who);
    const save = this.#db.transaction(() => {
      this.discardDraft(input.id);
      return this.#log.append(
        'comment',
        input.id,
        this.#saved().has(input.id) ? 'edit-comment' : 'comment',
        state,
      );
    });
    return save.immediate();
  }

  delete(id: string): TriageStep {
    if (!this.#saved().has(id)) {
      throw new AssayError('COMMENT_NOT_FOUND', `${this.#key.branch} has no comment with the id "${id}".`, {
        hint: 'It may have been deleted in another window.',
      });
    }
    return this.#log.append('comment', id, 'delete-comment', null);
  }

  async saveDraft(input: CommentInput, who: string): Promise<void> {
    const state = JSON.stringify(await this.#stateOf(input, who));
    this.#db
      .prepare('INSERT OR REPLACE INTO comment_drafts VALUES (@repo, @branch, @id, @state)')
      .run({ ...this.#key, id: input.id, state });
  }

  discardDraft(id: string): void {
    this.#db
      .prepare('DELETE FROM comment_drafts WHERE repo = @repo AND branch = @branch AND id = @id')
      .run({ ...this.#key, id });
  }

  #saved(): Map<string, Stored> {
    return this.#log.states<Stored>('comment');
  }

  #drafts(): Map<string, Stored> {
    const sql = 'SELECT id, state FROM comment_drafts WHERE repo = @repo AND branch = @branch';
    const rows = this.#db.prepare(sql).all(this.#key) as { id: string; state: string }[];
    return new Map(rows.map(({ id, state }) => [id, JSON.parse(state) as Stored]));
  }

  /** A comment keeps the pin that it began with, which is what lets an outdated one be reworded. */
  async #stateOf({ id, body, severity, place }: CommentInput, who: string): Promise<Stored> {
    const { pin, code } = this.#saved().get(id) ?? this.#drafts().get(id) ?? (await this.#pins.pin(place));
    return { pin, code, who, severity, body };
  }

  async #placed(stored: Map<string, Stored>): Promise<Comment[]> {
    const comments: Comment[] = [];
    for (const [id, { pin, code, who, severity, body }] of stored) {
      const { path, place } = await this.#pins.follow(pin);
      comments.push({
        id,
        rule: 'comment',
        source: `person:${who}`,
        severity,
        ...(place ?? { path, side: pin.side, line: null, endLine: null }),
        title: '',
        body,
        ...(code !== undefined && { code }),
        outdated: place === null,
      });
    }
    return comments.sort(byPlace);
  }
}
