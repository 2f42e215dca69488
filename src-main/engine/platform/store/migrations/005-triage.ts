export const triage = `
  CREATE TABLE triage_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    action TEXT NOT NULL,
    undoes INTEGER,
    state TEXT
  ) STRICT;
  CREATE INDEX triage_log_by_branch ON triage_log (repo, branch);

  CREATE TABLE comment_drafts (
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    id TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (repo, branch, id)
  ) STRICT;

  CREATE TABLE line_prints (
    content_id TEXT PRIMARY KEY,
    prints TEXT NOT NULL
  ) STRICT;
`;
