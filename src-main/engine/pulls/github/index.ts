import type { ForgeKind } from '../forge.ts';
import { GitHub, WORDS } from './client.ts';
import { ACTIONS_BOT, conversationReads } from './conversation.ts';
import { explainFailure } from './failures.ts';
import { listHosts } from './hosts.ts';
import { pullReads } from './pulls.ts';
import { writes } from './writes.ts';

/** A rendered file, such as Markdown, has line numbers only in its plain view. */
const RENDERED = /\.(md|markdown|rst|adoc|csv|tsv|svg)$/i;

export const github: ForgeKind = {
  words: WORDS,
  cannot: ['decide-on-own'],
  listHosts: (urls, env) => listHosts(github, urls, env),
  urlVariable: 'GITHUB_API_URL',
  hasSubgroups: false,
  pullPath: 'pull',
  headRef: (number) => `refs/pull/${number}/head`,
  gitUser: 'x-access-token',
  ciAccount: ACTIONS_BOT,
  filePath(commit, path, lines) {
    if (!lines) return `blob/${commit}/${path}`;
    const { line, endLine } = lines;
    return `blob/${commit}/${path}${RENDERED.test(path) ? '?plain=1' : ''}#L${line}${endLine > line ? `-L${endLine}` : ''}`;
  },
  suggestionInfo: () => 'suggestion',
  tokenNeeds: {
    read: 'the repo scope',
    write:
      'the repo scope, or fine-grained access to read contents and issues and to write pull requests and commit statuses',
  },
  explainFailure,
  connect(transport) {
    const client = new GitHub(transport);
    return { ...pullReads(client), ...conversationReads(client), ...writes(client) };
  },
};
