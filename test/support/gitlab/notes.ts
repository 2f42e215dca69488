import { z } from 'zod';
import type { Position } from './diffs.ts';
import { IN_PULL, PAGING, type Call, type Route } from './route.ts';
import { notFound, Refusal, ROLES, type Note, type Site } from './site.ts';

const text = z.string().regex(/\S/).max(1_000_000);
const lines = { old_line: z.int().optional(), new_line: z.int().optional() };
const rangeEnd = z.strictObject({
  line_code: z.string().max(100),
  type: z.enum(['old', 'new']).optional(),
  ...lines,
});
const commit = z.string().max(64);
const path = z.string().max(1000);
const positionSchema = z.strictObject({
  ...{ base_sha: commit, start_sha: commit, head_sha: commit },
  position_type: z.enum(['text', 'image', 'file']),
  ...{ old_path: path, new_path: path, ...lines },
  line_range: z.strictObject({ start: rangeEnd, end: rangeEnd }).optional(),
});

function noteJson(site: Site, { id, type, body, author, position, pull, ...note }: Note) {
  const traced = position && site.diffs.trace(position, site.refsOf(site.pull(pull)));
  return {
    ...{ id, type, body, author: site.user(author), system: note.isSystem, internal: note.isInternal },
    created_at: new Date(1_700_000_000_000 + id * 1000).toISOString(),
    ...(traced && { position: { old_line: null, new_line: null, line_range: null, ...traced } }),
    resolvable: type !== null,
    ...(type !== null && { resolved: note.isResolved }),
  };
}

const discussionJson = (site: Site, notes: Note[]) => ({
  id: notes[0].discussion,
  individual_note: notes[0].type === null,
  notes: notes.map((note) => noteJson(site, note)),
});

function discussionIn({ site, pull, params }: Call) {
  const notes = site.discussionsOf(pull.number).find(([first]) => first.discussion === params.discussion_id);
  if (!notes) throw notFound('Discussion');
  return notes;
}

const draftsOf = ({ site, pull, username }: Call) =>
  site.drafts.filter((draft) => draft.pull === pull.number && draft.author === username);

function draftIn(call: Call) {
  const draft = draftsOf(call).find(({ id }) => id === call.params.draft_note_id);
  if (!draft) throw new Refusal(404, '404 Not found');
  return draft;
}

/** Null where GitLab could not place it. */
function lineCodeOf(site: Site, position: Position | null) {
  if (!position || site.patchless.has(position.new_path)) return null;
  const known = site.diffs.linesAt(position);
  // GitLab stores any range, and then cannot show one whose line codes are wrong.
  for (const { line_code, old_line = null, new_line = null } of Object.values(position.line_range ?? {})) {
    const line = known.get(line_code);
    if (line?.old_line !== old_line || line.new_line !== new_line)
      throw new Error(`No line has the code ${line_code}`);
  }
  return site.diffs.lineCodeOf(position);
}

function draftJson(site: Site, { id, author, body, position }: Site['drafts'][number]) {
  return { id, author_id: site.user(author).id, note: body, position, line_code: lineCodeOf(site, position) };
}

/** One that cannot be placed is deleted, and the request still succeeds. */
function publish(site: Site, draft: Site['drafts'][number]) {
  const { pull, author, body, position } = draft;
  site.drafts.splice(site.drafts.indexOf(draft), 1);
  if (position && lineCodeOf(site, position) === null) return;
  site.addNote(pull, author, body, { position, type: position ? 'DiffNote' : 'DiscussionNote' });
}

export const NOTE_ROUTES: Record<string, Route> = {
  [`GET ${IN_PULL}/discussions`]: {
    needsToken: true,
    params: PAGING,
    answer: ({ site, pull }) => site.discussionsOf(pull.number).map((notes) => discussionJson(site, notes)),
  },

  [`PUT ${IN_PULL}/discussions/{discussion_id}`]: {
    params: { resolved: z.union([z.boolean(), z.stringbool()]) },
    answer(call) {
      const { site, pull, username, params } = call;
      const notes = discussionIn(call);
      if (username !== pull.author && !site.isDeveloper(username)) throw new Refusal(403, '403 Forbidden');
      for (const note of notes) note.isResolved = params.resolved;
      return discussionJson(site, notes);
    },
  },

  [`POST ${IN_PULL}/discussions/{discussion_id}/notes`]: {
    params: { body: text },
    answer: (call) =>
      noteJson(call.site, call.site.addReply(discussionIn(call)[0], call.username, call.params.body)),
  },

  [`POST ${IN_PULL}/notes`]: {
    params: { body: text },
    answer: ({ site, pull, username, params }) =>
      noteJson(site, site.addNote(pull.number, username, params.body)),
  },

  [`PUT ${IN_PULL}/notes/{note_id}`]: {
    params: { body: text },
    answer({ site, pull, username, params }) {
      const note = site.notes.find(({ id }) => id === params.note_id);
      if (note?.pull !== pull.number) throw new Refusal(404, '404 Not found');
      if (note.author !== username && site.roles[username] !== ROLES.maintainer)
        throw new Refusal(403, '403 Forbidden');
      note.body = site.runQuickActions(pull.number, username, params.body);
      return noteJson(site, note);
    },
  },

  [`GET ${IN_PULL}/draft_notes`]: {
    needsToken: true,
    answer: (call) => draftsOf(call).map((draft) => draftJson(call.site, draft)),
  },

  [`POST ${IN_PULL}/draft_notes`]: {
    params: { note: text, position: positionSchema.optional() },
    answer({ site, pull, username, params: { note, position = null } }) {
      site.drafts.push({ id: site.nextId(), pull: pull.number, author: username, body: note, position });
      return draftJson(site, site.drafts.at(-1));
    },
  },

  [`DELETE ${IN_PULL}/draft_notes/{draft_note_id}`]: {
    status: 204,
    answer: (call) => void call.site.drafts.splice(call.site.drafts.indexOf(draftIn(call)), 1),
  },

  [`PUT ${IN_PULL}/draft_notes/{draft_note_id}/publish`]: {
    status: 204,
    answer: (call) => publish(call.site, draftIn(call)),
  },

  [`POST ${IN_PULL}/draft_notes/bulk_publish`]: {
    status: 204,
    answer: (call) => draftsOf(call).forEach((draft) => publish(call.site, draft)),
  },
};
