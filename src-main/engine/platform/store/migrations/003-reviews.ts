export const reviews = `
  CREATE TABLE review_runs (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    trees TEXT NOT NULL,
    writer_pid INTEGER NOT NULL,
    summary TEXT NOT NULL,
    result TEXT
  ) STRICT;
  CREATE INDEX review_runs_by_branch ON review_runs (root, branch);

  CREATE TABLE review_answers (
    key TEXT PRIMARY KEY,
    written_at INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX review_answers_by_age ON review_answers (written_at);
`;
