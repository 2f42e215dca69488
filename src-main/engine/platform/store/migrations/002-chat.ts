export const chat = `
  CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    title TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    memory TEXT NOT NULL
  ) STRICT;
  CREATE INDEX conversations_by_branch ON conversations (root, branch);

  CREATE TABLE chat_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    role TEXT NOT NULL,
    text TEXT NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0,
    writer_pid INTEGER,
    written_at INTEGER NOT NULL,
    usage TEXT,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX chat_messages_by_conversation ON chat_messages (conversation_id);

  CREATE TABLE chat_snippets (
    id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;

  CREATE TABLE fetched_pages (
    url TEXT PRIMARY KEY,
    fetched_at TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    cut INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE applied_fixes (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    edits_key TEXT NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
`;
