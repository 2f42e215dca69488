export const reviewNames = `
  CREATE TABLE review_names (
    repo TEXT NOT NULL,
    name TEXT NOT NULL,
    branch TEXT NOT NULL,
    PRIMARY KEY (repo, name)
  ) STRICT;

  CREATE TABLE followed_renames (
    repo TEXT NOT NULL,
    name TEXT NOT NULL,
    renamed_at INTEGER NOT NULL,
    PRIMARY KEY (repo, name, renamed_at)
  ) STRICT;

  CREATE TABLE repo_places (
    repo TEXT PRIMARY KEY,
    identity TEXT NOT NULL
  ) STRICT;

  CREATE TABLE review_requests (
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    state TEXT NOT NULL,
    request TEXT NOT NULL,
    PRIMARY KEY (repo, branch)
  ) STRICT;
`;
