import type { Database } from './connection.ts';

/** A key that starts with `_` is the engine's own, and is left out. */
export function readViewState(db: Database): Record<string, unknown> {
  const rows = db
    .prepare<[], { key: string; value: string }>(`SELECT key, value FROM view_state WHERE key NOT GLOB '_*'`)
    .all();
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

export function readViewStateAt(db: Database, key: string): unknown {
  const json = db.prepare<[string], string>('SELECT value FROM view_state WHERE key = ?').pluck().get(key);
  return json === undefined ? undefined : JSON.parse(json);
}

export function saveViewState(db: Database, key: string, value: unknown): void {
  if (value === null || value === undefined) db.prepare('DELETE FROM view_state WHERE key = ?').run(key);
  else db.prepare('INSERT OR REPLACE INTO view_state VALUES (?, ?)').run(key, JSON.stringify(value));
}
