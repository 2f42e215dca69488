import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Database } from './connection.ts';

/** Every column that holds a repository's path has one of these names. */
const PATH_COLUMNS = `SELECT tables.name AS 'table', columns.name AS 'column'
  FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
  WHERE tables.type = 'table' AND columns.name IN ('root', 'repo')`;

const rootOf = (gitDir: string): string => (basename(gitDir) === '.git' ? dirname(gitDir) : gitDir);

function moveRows(db: Database, from: string, to: string): void {
  const paths = [
    { from, to },
    { from: rootOf(from), to: rootOf(to) },
  ];
  for (const { table, column } of db.prepare<[], { table: string; column: string }>(PATH_COLUMNS).all()) {
    const move = db.prepare(`UPDATE OR REPLACE ${table} SET ${column} = @to WHERE ${column} = @from`);
    for (const pair of paths) move.run(pair);
  }
  const sql = `UPDATE review_requests SET request = json_set(request, '$.root', @to) WHERE request ->> 'root' = @from`;
  db.prepare(sql).run(paths[1]);
}

/**
 * Notes where a clone's git directory is. If the same clone was last seen somewhere that no longer exists, all that
 * was stored for it comes along. A copy leaves the original's work alone.
 */
export function followMovedRepo(db: Database, gitDir: string, identity: string): void {
  const places = db
    .prepare<[string], string>('SELECT repo FROM repo_places WHERE identity = ?')
    .pluck()
    .all(identity);
  if (places.includes(gitDir)) return;
  const gone = places.filter((place) => !existsSync(place));
  const follow = db.transaction(() => {
    for (const place of gone) moveRows(db, place, gitDir);
    db.prepare('INSERT OR REPLACE INTO repo_places VALUES (?, ?)').run(gitDir, identity);
  });
  follow.immediate();
}
