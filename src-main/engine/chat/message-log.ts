import { answerText, type AnswerMessage, type ChatMessage } from '#contract/chat-message.ts';
import { isRunning, type Database } from '../platform/store/index.ts';

/** A streaming answer is saved at least this often, so a much older save means that its process is stuck. */
export const HEARTBEAT_MS = 10_000;
const SILENT_WRITER_MS = 6 * HEARTBEAT_MS;

const INTERRUPTED = {
  code: 'ANSWER_INTERRUPTED',
  message: 'Assay ended before this answer did. What had arrived is kept.',
  hint: 'Retry to get a whole answer.',
};

interface MessageRow {
  id: number;
  body: string;
  replaced: number;
  writer_pid: number | null;
  written_at: number;
}

/** Marks unfinished calls as failed, so that they no longer show as running. */
export function withoutRunningCalls({ parts }: AnswerMessage): AnswerMessage['parts'] {
  return parts.map((part) =>
    part.type === 'tool' && part.call.state === 'running'
      ? { type: 'tool', call: { ...part.call, state: 'failed', result: 'The answer ended first.' } }
      : part,
  );
}

function fromRow({ id, body, writer_pid: writer, written_at: writtenAt }: MessageRow): ChatMessage {
  const message = { ...(JSON.parse(body) as { message: ChatMessage }).message, id };
  if (message.role === 'user' || writer === null) return message;
  if (isRunning(writer) && Date.now() - writtenAt < SILENT_WRITER_MS) return message;
  return { ...message, parts: withoutRunningCalls(message), state: 'interrupted', problem: INTERRUPTED };
}

function isBetter(old: AnswerMessage, next: AnswerMessage): boolean {
  if (next.state === 'streaming' || next.state === 'complete') return false;
  return old.state === 'complete' || answerText(old).length > answerText(next).length;
}

function toColumns(message: ChatMessage): Record<string, unknown> {
  const isAnswer = message.role === 'assistant';
  return {
    text: isAnswer ? answerText(message) : message.text,
    usage: isAnswer && message.usage ? JSON.stringify(message.usage) : null,
    writer: isAnswer && message.state === 'streaming' ? process.pid : null,
    writtenAt: Date.now(),
    body: JSON.stringify({ version: 1, message }),
  };
}

/** Every conversation's messages. An answer whose process has died reads as interrupted. */
export class MessageLog {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Returns the message with the id that it was given. */
  append<Message extends ChatMessage>(conversationId: string, message: Message): Message {
    const sql = `INSERT INTO chat_messages (conversation_id, role, text, usage, writer_pid, written_at, body)
      VALUES (@conversationId, @role, @text, @usage, @writer, @writtenAt, @body)`;
    const values = { conversationId, role: message.role, ...toColumns(message) };
    return { ...message, id: Number(this.#db.prepare(sql).run(values).lastInsertRowid) };
  }

  save(message: ChatMessage): void {
    const sql = `UPDATE chat_messages
      SET text = @text, usage = @usage, writer_pid = @writer, written_at = @writtenAt, body = @body
      WHERE id = @id`;
    this.#db.prepare(sql).run({ id: message.id, ...toColumns(message) });
  }

  /** The answers to a retried prompt leave the conversation, but stay in its cost and its JSON export. */
  markReplaced(conversationId: string, promptId: number): void {
    const sql = 'UPDATE chat_messages SET replaced = 1 WHERE conversation_id = ? AND id > ?';
    this.#db.prepare(sql).run(conversationId, promptId);
  }

  /** An answer comes back if its replacement ended with less. That is decided here, so it holds after a crash. */
  list(conversationId: string, which: 'current' | 'replaced' = 'current'): ChatMessage[] {
    const sql =
      'SELECT id, body, replaced, writer_pid, written_at FROM chat_messages WHERE conversation_id = ? ORDER BY id';
    const rows = this.#db.prepare<[string], MessageRow>(sql).all(conversationId);
    const all = new Map(rows.map((row) => [row.id, fromRow(row)]));
    const current = rows.flatMap(({ id, replaced }): ChatMessage[] => {
      const message = all.get(id);
      if (!message || replaced) return [];
      if (message.role === 'user') return [message];
      const old = all.get(message.replaces ?? 0);
      if (old?.role !== 'assistant' || !isBetter(old, message)) return [message];
      const isLast = id === rows.at(-1)?.id;
      const notice = `The new answer did not finish, so this one is kept. ${message.problem?.message ?? 'It was stopped.'}`;
      return [isLast ? { ...old, notices: [...old.notices, notice] } : old];
    });
    return which === 'current'
      ? current
      : [...all.values()].filter(({ id }) => !current.some((one) => one.id === id));
  }

  texts(conversationId: string): string[] {
    return this.list(conversationId).map((message) =>
      message.role === 'user' ? message.text : answerText(message),
    );
  }

  /** Distinct, and the newest first. */
  promptsIn(root: string, limit: number): string[] {
    const sql = `SELECT text FROM chat_messages AS m JOIN conversations AS c ON c.id = m.conversation_id
      WHERE root = ? AND role = 'user' GROUP BY text ORDER BY max(m.id) DESC LIMIT ?`;
    return this.#db.prepare<[string, number], string>(sql).pluck().all(root, limit);
  }
}
