import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { Snippet } from '#contract/chat-context.ts';
import { AssayError } from '#contract/errors.ts';
import { installedPath } from '../platform/install/index.ts';
import type { Database } from '../platform/store/index.ts';

type OwnSnippet = Pick<Snippet, 'id' | 'label' | 'text'>;

function readShipped(group: 'standard' | 'review'): Snippet[] {
  const text = readFileSync(installedPath('resources', 'snippets', `${group}.yaml`), 'utf8');
  return (parse(text) as Omit<Snippet, 'group'>[]).map((snippet) => ({ ...snippet, group }));
}

function asSnippet(own: OwnSnippet): Snippet {
  return { ...own, group: 'user', icon: 'message-square' };
}

export function listSnippets(db: Database, { reviewing }: { reviewing: boolean }): Snippet[] {
  const own = db.prepare<[], OwnSnippet>('SELECT id, label, text FROM chat_snippets ORDER BY rowid').all();
  return [...(reviewing ? readShipped('review') : []), ...readShipped('standard'), ...own.map(asSnippet)];
}

export function saveSnippet(
  db: Database,
  { id, label, text }: Omit<OwnSnippet, 'id'> & { id?: string },
): Snippet {
  if (label.trim() === '' || text.trim() === '') {
    throw new AssayError('SNIPPET_EMPTY', 'A snippet needs a name and a message.', { hint: 'Fill in both.' });
  }
  // Saving a shipped snippet makes a copy of the user's own.
  const snippet = { id: id?.startsWith('user-') ? id : `user-${randomUUID()}`, label: label.trim(), text };
  const sql = `INSERT INTO chat_snippets VALUES (@id, @label, @text)
    ON CONFLICT DO UPDATE SET label = @label, text = @text`;
  db.prepare(sql).run(snippet);
  return asSnippet(snippet);
}

export function deleteSnippet(db: Database, id: string): void {
  db.prepare('DELETE FROM chat_snippets WHERE id = ?').run(id);
}
