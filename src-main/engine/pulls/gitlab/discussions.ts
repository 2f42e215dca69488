import type { ExpandedMergeRequestSchema } from '@gitbeaker/core';
import type { PostedComment } from '../forge.ts';
import { WHOLE_PAGES, type GitLab } from './client.ts';
import type { Position } from './positions.ts';

export interface Note {
  id: number;
  body: string;
  author: { id: number; username: string };
  created_at: string;
  /** GitLab's own record of an event. */
  system: boolean;
  /** Hidden from people outside the project. */
  internal?: boolean;
  resolvable: boolean;
  resolved?: boolean;
  position?: Position | null;
}

export interface Discussions {
  mergeRequest: ExpandedMergeRequestSchema;
  /** On a file. */
  threads: { id: string; position: Position; notes: [Note, ...Note[]] }[];
  /** Everything else that people wrote, replies included, oldest first. */
  notes: Note[];
}

export function toPostedComment(gitlab: GitLab, number: number, note: Omit<Note, 'position'>): PostedComment {
  const { id, body, author, created_at: createdAt } = note;
  return { id, author: author.username, body, createdAt, url: gitlab.urlOf(number, id) };
}

/** Internal notes are left out, since a summary may quote a comment. Without a token GitLab shows none at all. */
export async function readDiscussions(gitlab: GitLab, number: number): Promise<Discussions> {
  const mergeRequest = await gitlab.readMergeRequest(number);
  const found: Discussions = { mergeRequest, threads: [], notes: [] };
  if (gitlab.transport.token === null) return found;
  for (const { id, notes = [] } of await gitlab.discussions.all(gitlab.project, number, WHOLE_PAGES)) {
    const [first, ...replies] = (notes as Note[]).filter(({ system, internal }) => !system && !internal);
    if (first?.position) found.threads.push({ id, position: first.position, notes: [first, ...replies] });
    else if (first) found.notes.push(first, ...replies);
  }
  found.notes.sort((a, b) => a.id - b.id);
  return found;
}
