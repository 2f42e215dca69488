export const progress = `
  CREATE TABLE viewed_marks (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    file TEXT NOT NULL,
    mark TEXT NOT NULL,
    tree TEXT NOT NULL,
    PRIMARY KEY (root, branch, file, mark)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE reviewed_tips (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    head TEXT NOT NULL,
    base TEXT,
    opened_at TEXT NOT NULL,
    marked_at TEXT,
    PRIMARY KEY (root, branch, head)
  ) STRICT;
`;
