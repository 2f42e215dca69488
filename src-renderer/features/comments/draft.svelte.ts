import { problemOf, type Problem } from '#contract/errors.ts';
import type { Severity } from '#contract/finding.ts';
import type { Comment } from '#contract/comment.ts';
import type { CommentInput } from '#contract/triage.ts';
import { client } from '../../client/index.ts';

/** A comment being written or reworded. The engine gets every change at once, one request at a time. */
export class Draft {
  /** The comment as it was when the writing began, which gives the place. */
  readonly start: Comment;
  body: string;
  severity: Severity;
  /** As it stands in its field, with no newline at the end. */
  suggestion: string | undefined;
  /** Why the text could not be stored. It stays here meanwhile. */
  problem = $state.raw<Problem>();
  isSaving = $state(false);
  /** The engine has the latest text. */
  isStored = true;
  readonly #target: { changeId: string };
  #original: string | undefined;
  #storing: Promise<void> | undefined;

  constructor(target: { changeId: string }, start: Comment) {
    this.#target = target;
    this.start = start;
    this.body = $state(start.body);
    this.severity = $state(start.severity);
    this.suggestion = $state(start.suggestion?.replace(/\n$/, ''));
    this.#original = start.code;
  }

  get canSuggest(): boolean {
    const { side, line, changed } = this.start;
    return side === 'tip' && line !== null && !changed;
  }

  get hasEditedLines(): boolean {
    return this.suggestion !== undefined && this.suggestion !== this.#original;
  }

  /** Starts a suggestion from the lines as they are. */
  async suggest(): Promise<void> {
    const { path, line, endLine } = this.start;
    const content = await client.change.read({ at: { ...this.#target, side: 'tip' }, path });
    const lines = content.kind === 'text' ? content.text.split(/\r?\n/) : [];
    this.#original = lines.slice((line ?? 1) - 1, endLine ?? 0).join('\n');
    this.change({ suggestion: this.#original });
  }

  get input(): CommentInput {
    const { id, path, side, line, endLine } = this.start;
    const suggestion = this.suggestion && `${this.suggestion}\n`;
    return { id, body: this.body, severity: this.severity, suggestion, place: { path, side, line, endLine } };
  }

  change(changes: { body?: string; severity?: Severity; suggestion?: string | undefined }): void {
    Object.assign(this, changes);
    this.isStored = false;
    this.#storing ??= this.#store().finally(() => (this.#storing = undefined));
  }

  /** Wait for this before saving or discarding, or a late request would bring the draft back. */
  async settled(): Promise<void> {
    await this.#storing;
  }

  async #store(): Promise<void> {
    try {
      while (!this.isStored) {
        const comment = this.input;
        await client.triage.saveDraft({ target: this.#target, comment });
        this.isStored = JSON.stringify(comment) === JSON.stringify(this.input);
      }
      this.problem = undefined;
    } catch (error) {
      this.problem = problemOf(error);
    }
  }
}
