import { isOpen, type Comment } from '#contract/comment.ts';
import { AssayError } from '#contract/errors.ts';
import type { Finding, Severity } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import { pullNumberOf } from '#contract/pulls.ts';
import type { CommentInput, TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import { maskSecrets, maskSecretsIn } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { Pins, type Pin, type Place } from '../pins.ts';
import { followBranch } from '../following/follow-branch.ts';
import { TriageLog } from '../triage-log.ts';
import { fixOfSuggestion } from './suggestion.ts';
import { Threads, type Thread } from './threads.ts';

interface Stored {
  pin: Pin;
  code: string | undefined;
  who: string;
  severity: Severity;
  body: string;
  suggestion?: string | undefined;
  /** The pull request that it was written on, as `pullBranch` names it. */
  pull?: string | undefined;
  finding?: Pick<Comment, 'findingId' | 'rule' | 'source' | 'title' | 'scenario' | 'fix'> | undefined;
}

/** The reviewer's comments on a change's branch, and their drafts. */
export class Comments {
  readonly #db: Database;
  readonly #change: Change;
  readonly #log: TriageLog;
  readonly #threads: Threads;
  readonly #pins: Pins;

  constructor(db: Database, change: Change) {
    this.#db = db;
    this.#change = change;
    this.#log = new TriageLog(db, change);
    this.#threads = new Threads(db, change);
    this.#pins = new Pins(db, change);
  }

  async list(): Promise<{ comments: Comment[]; drafts: Comment[] }> {
    await followBranch(this.#db, this.#change);
    return { comments: await this.#placeAll(this.#saved()), drafts: await this.#placeAll(this.#drafts()) };
  }

  async listOpen(): Promise<Comment[]> {
    await followBranch(this.#db, this.#change);
    return (await this.#placeAll(this.#saved())).filter(isOpen);
  }

  /** The ids of those written on the pull request itself, and not on a branch that shares its review. */
  writtenOn(pull: string): Set<string> {
    const { branch } = this.#log.key;
    return new Set([...this.#saved()].flatMap(([id, one]) => ((one.pull ?? branch) === pull ? id : [])));
  }

  async save(input: CommentInput, who: string): Promise<TriageStep> {
    const body = await maskSecrets(input.body.trimEnd());
    const suggestion = input.suggestion && (await maskSecrets(input.suggestion.replace(/\n?$/, '\n')));
    const state = await this.#stateOf({ ...input, body, suggestion }, who);
    const isUnedited = suggestion === `${state.code}\n`;
    if (isUnedited) delete state.suggestion;
    if (body === '' && state.suggestion === undefined) {
      throw new AssayError(
        'COMMENT_EMPTY',
        `The comment has no text${isUnedited ? ', and changes no line' : ''}.`,
        {
          hint: 'Write something, or delete the comment.',
        },
      );
    }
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

  /** Turns findings into comments. `store` is separate so that they can be shown first, or stored with other steps. */
  async fromFindings(
    findings: readonly Finding[],
    who: string,
  ): Promise<{ comments: Comment[]; store(): void }> {
    const made = new Map<string, Stored>();
    for (const { id: findingId, rule, source, title, scenario, fix, severity, body, ...place } of findings) {
      const words = await maskSecretsIn({ body, finding: { findingId, rule, source, title, scenario, fix } });
      made.set(crypto.randomUUID(), { ...(await this.#pins.pin(place)), who, severity, ...words });
    }
    return {
      comments: await this.#placeAll(made),
      store: () => made.forEach((state, id) => this.#log.append('comment', id, 'send', state)),
    };
  }

  delete(id: string): TriageStep {
    if (!this.#saved().has(id)) {
      throw new AssayError(
        'COMMENT_NOT_FOUND',
        `${this.#change.range.branch} has no comment with the id "${id}".`,
        {
          hint: 'It may have been deleted in another window.',
        },
      );
    }
    return this.#log.append('comment', id, 'delete-comment', null);
  }

  async saveDraft(input: CommentInput, who: string): Promise<void> {
    const state = JSON.stringify(await this.#stateOf(input, who));
    this.#db
      .prepare('INSERT OR REPLACE INTO comment_drafts VALUES (@repo, @branch, @id, @state)')
      .run({ ...this.#log.key, id: input.id, state });
  }

  discardDraft(id: string): void {
    this.#db
      .prepare('DELETE FROM comment_drafts WHERE repo = @repo AND branch = @branch AND id = @id')
      .run({ ...this.#log.key, id });
  }

  #saved(): Map<string, Stored> {
    return this.#log.states<Stored>('comment');
  }

  #drafts(): Map<string, Stored> {
    const sql = 'SELECT id, state FROM comment_drafts WHERE repo = @repo AND branch = @branch';
    const rows = this.#db.prepare(sql).all(this.#log.key) as { id: string; state: string }[];
    return new Map(rows.map(({ id, state }) => [id, JSON.parse(state) as Stored]));
  }

  /** A comment keeps the pin that it began with, which is what lets an outdated one be reworded. */
  async #stateOf({ id, body, severity, suggestion, place }: CommentInput, who: string): Promise<Stored> {
    await followBranch(this.#db, this.#change);
    const earlier = this.#saved().get(id) ?? this.#drafts().get(id);
    const { pin, code } = earlier ?? (await this.#pins.pin(place));
    if (suggestion !== undefined && (pin.side === 'base' || pin.line === null)) {
      throw new AssayError(
        'SUGGESTION_NEEDS_LINES',
        'A suggested change needs lines of the new code to replace.',
        {
          hint: 'Select lines on the new side, or leave a comment instead.',
        },
      );
    }
    const { branch } = this.#change.range;
    const pull = earlier || pullNumberOf(branch) === null ? earlier?.pull : branch;
    return { pin, code, who, severity, body, suggestion, pull, finding: earlier?.finding };
  }

  async #placeAll(stored: Map<string, Stored>): Promise<Comment[]> {
    const threads = this.#threads.all();
    const comments: Comment[] = [];
    for (const [id, one] of stored) comments.push(await this.#place(id, one, threads.get(id)));
    return comments.sort(byPlace);
  }

  async #place(id: string, stored: Stored, thread: Thread | undefined): Promise<Comment> {
    const { pin, code, who, severity, body, suggestion } = stored;
    const { fix: findingFix, ...finding } = stored.finding ?? {};
    const { path, place } = await this.#pins.follow(pin);
    const changed = await this.#pins.findChange(pin, { path, place });
    const fix = place && !changed ? (findingFix ?? (await this.#fixOf(suggestion, place))) : undefined;
    return {
      id,
      rule: 'comment',
      source: `person:${who}`,
      severity,
      ...(place ?? { path, side: pin.side, line: null, endLine: null }),
      title: '',
      body,
      ...finding,
      ...(code !== undefined && { code }),
      outdated: place === null,
      status: thread?.status ?? 'open',
      replies: thread?.replies ?? [],
      sent: thread?.sent ?? [],
      ...(changed && { changed }),
      ...(path !== pin.path && { formerPath: pin.path }),
      ...(suggestion !== undefined && { suggestion }),
      ...(fix && { fix }),
    };
  }

  async #fixOf(suggestion: string | undefined, { path, line, endLine }: Place): Promise<Comment['fix']> {
    if (suggestion === undefined || line === null) return undefined;
    const lines = await this.#pins.maskedLines(path, 'tip');
    return fixOfSuggestion(path, lines, { line, endLine: endLine ?? line }, suggestion);
  }
}
