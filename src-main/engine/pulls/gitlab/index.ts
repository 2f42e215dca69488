import type { ForgeKind, ForgeWrites } from '../forge.ts';
import { GitLab, PULL_PATH, WORDS } from './client.ts';
import { conversationReads } from './conversation.ts';
import { toPostedComment } from './discussions.ts';
import { explainFailure } from './failures.ts';
import { listHosts } from './hosts.ts';
import { merge } from './merge.ts';
import { setStatus } from './pipelines.ts';
import { pullReads } from './pulls.ts';
import { disarmQuickActions } from './quick-actions.ts';
import { createReview, isAnchorFault } from './review.ts';

/** GitLab cuts a longer reach short without saying so, and would replace too few lines. */
const MOST_LINES_ABOVE = 100;

function writes(client: GitLab): ForgeWrites {
  const { discussions, notes } = client;
  const editNote = async (number: number, id: number, body: string): Promise<void> =>
    void (await notes.edit(client.project, number, id, { body }));
  return {
    createReview: (...review) => createReview(client, ...review),
    isAnchorFault,
    editThread: (number, { id }, body) => editNote(number, id, body),
    createReply: async (number, { handle }, body) =>
      toPostedComment(client, number, await discussions.addNote(client.project, number, handle ?? '', body)),
    setResolved: async (number, { handle }, isResolved) =>
      void (await discussions.resolve(client.project, number, handle ?? '', isResolved)),
    createNote: async (number, body) =>
      client.urlOf(number, (await notes.create(client.project, number, body)).id),
    editNote,
    setStatus: (pull, status) => setStatus(client, pull, status),
    merge: (pull, method) => merge(client, pull, method),
  };
}

export const gitlab: ForgeKind = {
  words: WORDS,
  cannot: ['request-changes', 'anonymous-comments', 'pending-status'],
  listHosts: (urls, env) => listHosts(gitlab, urls, env),
  urlVariable: 'GITLAB_URL',
  hasSubgroups: true,
  pullPath: PULL_PATH,
  headRef: (number) => `refs/merge-requests/${number}/head`,
  gitUser: 'oauth2',
  filePath(commit, path, lines) {
    if (!lines) return `-/blob/${commit}/${path}`;
    const { line, endLine } = lines;
    return `-/blob/${commit}/${path}?plain=1#L${line}${endLine > line ? `-${endLine}` : ''}`;
  },
  suggestionInfo: (lineCount) => (lineCount - 1 > MOST_LINES_ABOVE ? null : `suggestion:-${lineCount - 1}+0`),
  makeSafe: disarmQuickActions,
  tokenNeeds: { read: 'the read_api scope', write: 'the api scope and the Developer role' },
  explainFailure,
  connect(transport) {
    const client = new GitLab(transport);
    return { ...pullReads(client), ...conversationReads(client), ...writes(client) };
  },
};
