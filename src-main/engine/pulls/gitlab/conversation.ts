import { remember } from '#contract/remember.ts';
import type { ConversationReads, PostedComment } from '../forge.ts';
import { readMarker } from '../markers.ts';
import { ifAllowed } from '../transport/failures.ts';
import type { GitLab } from './client.ts';
import { readDecisions, reviewsOf } from './decisions.ts';
import { readDiscussions, toPostedComment, type Discussions, type Note } from './discussions.ts';
import { placeOf } from './positions.ts';

/** The least role that may push. */
const DEVELOPER = 30;

const isReviewText = ({ body }: Note): boolean => readMarker(body, 'review') !== null;

export function conversationReads(gitlab: GitLab): ConversationReads {
  const userIds = new Map<string, number>();
  const reading = new Map<number, Promise<Discussions>>();

  /** Threads, notes and reviews are one list on GitLab, and the flow asks for all three at once. */
  const readOnce = (number: number): Promise<Discussions> =>
    remember(reading, number, () => readDiscussions(gitlab, number).finally(() => reading.delete(number)));

  function commentOf(number: number, note: Note): PostedComment {
    userIds.set(note.author.username, note.author.id);
    return toPostedComment(gitlab, number, note);
  }

  /** Counts a role that comes from a group. */
  async function isDeveloper(userId: number | undefined): Promise<boolean> {
    if (userId === undefined) return false;
    const member = await ifAllowed(gitlab.members.show(gitlab.project, userId, { includeInherited: true }));
    return (member?.access_level ?? 0) >= DEVELOPER;
  }

  return {
    readViewer: async () => (await gitlab.viewer()).username,

    canWrite: ({ author }) => isDeveloper(userIds.get(author)),

    async readThreads(number) {
      const { mergeRequest, threads } = await readOnce(number);
      if (threads.length === 0) return [];
      const { id: viewerId } = await gitlab.viewer();
      const mayResolve = viewerId === mergeRequest.author.id || (await isDeveloper(viewerId));
      return threads.map(({ id, position, notes }) => {
        const [first, ...replies] = notes;
        const resolvable = notes.filter((note) => note.resolvable);
        return {
          id: first.id,
          handle: id,
          ...placeOf(position, mergeRequest.sha),
          isResolved: resolvable.length > 0 && resolvable.every(({ resolved }) => resolved),
          canResolve: mayResolve && resolvable.length > 0,
          comments: [commentOf(number, first), ...replies.map((note) => commentOf(number, note))],
        };
      });
    },

    async readNotes(number) {
      const { notes } = await readOnce(number);
      return notes.filter((note) => !isReviewText(note)).map((note) => commentOf(number, note));
    },

    async readReviews(number) {
      const { notes } = await readOnce(number);
      const decisions = await readDecisions(gitlab, number);
      for (const { user } of decisions) userIds.set(user.username, user.id);
      const texts = notes.filter(isReviewText).map((note) => commentOf(number, note));
      return reviewsOf(texts, decisions, gitlab.urlOf(number));
    },
  };
}
