import type { ForgeKind } from '../forge.ts';
import { ACTIONS_BOT, Gitea, WORDS } from './client.ts';
import { conversationReads } from './conversation.ts';
import { listHosts } from './hosts.ts';
import { pullReads } from './pulls.ts';
import { writes } from './writes.ts';

/** Also Forgejo, which shares this part of the API. */
export const gitea: ForgeKind = {
  words: WORDS,
  cannot: ['ranges', 'decide-on-own'],
  listHosts: (urls, env) => listHosts(gitea, urls, env),
  urlVariable: 'GITEA_URL',
  hasSubgroups: false,
  pullPath: 'pulls',
  headRef: (number) => `refs/pull/${number}/head`,
  gitUser: 'oauth2',
  ciAccount: ACTIONS_BOT,
  filePath(commit, path, lines) {
    if (!lines) return `src/commit/${commit}/${path}`;
    const { line, endLine } = lines;
    return `src/commit/${commit}/${path}?display=source#L${line}${endLine > line ? `-L${endLine}` : ''}`;
  },
  tokenNeeds: {
    read: 'read access to repository, issue and user',
    write: 'write access to repository and issue, and read access to user',
  },
  connect(transport) {
    const client = new Gitea(transport);
    return { ...pullReads(client), ...conversationReads(client), ...writes(client) };
  },
};
