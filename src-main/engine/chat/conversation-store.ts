import { randomUUID } from 'node:crypto';
import type { Conversation, ConversationSummary } from '#contract/chat-message.ts';
import { AssayError } from '#contract/errors.ts';
import { addUsage, NO_USAGE, type Usage } from '#contract/models.ts';
import type { CacheMemory } from './context/tiers.ts';
import type { Database } from '../platform/store/index.ts';
import { MessageLog } from './message-log.ts';

const MAX_TITLE_LENGTH = 80;

/** What a conversation carries from one request to the next, besides its messages. */
export interface Memory {
  version: 1;
  compacted: Conversation['compacted'];
  cache: CacheMemory | null;
}

export const FRESH_MEMORY: Memory = { version: 1, compacted: null, cache: null };

type SummaryRow = Omit<ConversationSummary, 'usage'> & { usages: string };

const SUMMARIES = `SELECT id, title, branch, updated_at AS updatedAt,
    (SELECT count(*) FROM chat_messages WHERE conversation_id = c.id AND role = 'user') AS prompts,
    (SELECT json_group_array(json(usage)) FROM chat_messages
      WHERE conversation_id = c.id AND usage IS NOT NULL) AS usages
  FROM conversations AS c`;

function toSummary({ usages, ...row }: SummaryRow): ConversationSummary {
  return { ...row, usage: (JSON.parse(usages) as Usage[]).reduce(addUsage, NO_USAGE) };
}

function toTitle(text: string): string {
  const line = text.trim().replace(/\s+/g, ' ');
  return line.length > MAX_TITLE_LENGTH ? `${line.slice(0, MAX_TITLE_LENGTH - 1).toWellFormed()}…` : line;
}

function requireRow<Row>(row: Row | undefined): Row {
  if (row !== undefined) return row;
  throw new AssayError('CONVERSATION_NOT_FOUND', 'This conversation has been deleted.', {
    hint: 'Start a new conversation, or pick another from the history.',
  });
}

export class ConversationStore {
  readonly messages: MessageLog;
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
    this.messages = new MessageLog(db);
  }

  /** Takes the write lock first, so that what `work` reads still holds when it writes. */
  atomically<Result>(work: () => Result): Result {
    return this.#db.transaction(work).immediate();
  }

  create(root: string, branch: string, firstPrompt: string): string {
    const id = randomUUID();
    this.#db
      .prepare('INSERT INTO conversations VALUES (?, ?, ?, ?, ?, ?)')
      .run(id, root, branch, toTitle(firstPrompt), new Date().toISOString(), JSON.stringify(FRESH_MEMORY));
    return id;
  }

  summary(id: string): ConversationSummary {
    return toSummary(requireRow(this.#db.prepare<[string], SummaryRow>(`${SUMMARIES} WHERE id = ?`).get(id)));
  }

  get(id: string): Conversation {
    return { ...this.summary(id), messages: this.messages.list(id), compacted: this.memory(id).compacted };
  }

  /** The newest first. A null branch means every branch. */
  list(root: string, branch: string | null): ConversationSummary[] {
    const sql = `${SUMMARIES} WHERE root = ? AND branch = coalesce(?, branch) ORDER BY updated_at DESC, rowid DESC`;
    return this.#db.prepare<[string, string | null], SummaryRow>(sql).all(root, branch).map(toSummary);
  }

  memory(id: string): Memory {
    const sql = 'SELECT memory FROM conversations WHERE id = ?';
    return JSON.parse(requireRow(this.#db.prepare<[string], string>(sql).pluck().get(id))) as Memory;
  }

  remember(id: string, memory: Memory): void {
    this.#db
      .prepare('UPDATE conversations SET memory = ?, updated_at = ? WHERE id = ?')
      .run(JSON.stringify(memory), new Date().toISOString(), id);
  }

  rename(id: string, title: string): ConversationSummary {
    if (title.trim() === '') {
      throw new AssayError('TITLE_EMPTY', 'A conversation needs a title.', { hint: 'Type a few words.' });
    }
    this.#db.prepare('UPDATE conversations SET title = ? WHERE id = ?').run(toTitle(title), id);
    return this.summary(id);
  }

  delete(id: string): void {
    // Otherwise its text would linger in the file's free pages.
    this.#db.pragma('secure_delete = ON');
    this.#db.prepare('DELETE FROM conversations WHERE id = ?').run(id);
  }
}
