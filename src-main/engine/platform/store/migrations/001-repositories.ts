export const repositories = `
  CREATE TABLE repositories (
    root TEXT PRIMARY KEY,
    opened_at TEXT,
    preferred_mode TEXT
  ) STRICT;

  CREATE TABLE branch_bases (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    choice TEXT NOT NULL,
    PRIMARY KEY (root, branch)
  ) STRICT;

  CREATE TABLE view_state (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT;
`;
