import { onTestFinished } from 'vitest';
import type { ForgeDriver, Interruption, Step } from '../forges/driver.ts';
import { Refusal, startGitHub } from './index.ts';

const CONCLUSIONS = { passed: 'success', failed: 'failure', running: null };
const STEPS: Record<Step, RegExp> = {
  patches: /^GET .*\/files$/,
  review: /^POST .*\/reviews$/,
  summary: /^POST .*\/issues\//,
  status: /^POST .*\/statuses\//,
  reply: /^POST .*\/replies$/,
  merge: /^PUT .*\/merge$/,
};

const asFault = (interrupt: Interruption['before']) => async () => {
  const mishap = await interrupt?.();
  if (typeof mishap === 'object') throw new Refusal(mishap.status, 'Interrupted', undefined, mishap.headers);
  return mishap;
};

export const githubDriver: ForgeDriver = {
  words: { kind: 'github', name: 'GitHub', pull: 'pull request', sign: '#' },
  tokenVariable: 'GITHUB_TOKEN',
  can: { resolve: true, suggest: true, askTeams: true },

  async start(origin, { isFork }) {
    const github = await startGitHub(origin);
    onTestFinished(github.close);
    const { site } = github;
    const pull = site.openPull({ fork: isFork ? 'contributor' : null });
    site.writers.add('colleague');
    site.accounts['colleague-token'] = { ...site.accounts['maintainer-token'], login: 'colleague' };
    for (const login of ['contributor', 'reader'])
      site.accounts[`${login}-token`] = { login, writes: ['pull_requests'] };

    return {
      number: 1,
      url: site.urlOf(1),
      envOf: (person) => ({ GITHUB_API_URL: github.env.GITHUB_API_URL, GITHUB_TOKEN: `${person}-token` }),
      checkout: () => github.checkout(),
      push: () => void site.headOf(pull),
      close: () => void (pull.state = 'closed'),
      openIssue(title, body) {
        site.issues.push({ number: 2, title, body });
        return 2;
      },
      describe: (description) => void (pull.body = description),
      startThread: (author, path, line, body) => void site.addThread(1, { author, path, line, body }),
      reply: (author, index, body) => void site.addReply(site.lineComments[index], author, body),
      comment: (author, body) => void site.addNote(1, author, body),
      decide(author, decision) {
        const state = decision === 'approve' ? 'APPROVED' : 'CHANGES_REQUESTED';
        site.reviews.push({ id: site.nextId(), pull: 1, author, body: '', state, commit: site.headOf(pull) });
        pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== author);
      },
      requestReview: (person) => void pull.requestedReviewers.push(person),
      requestTeamReview(members) {
        site.teams.push({ id: site.nextId(), members });
        pull.requestedTeams.push(site.teams.at(-1));
      },
      requireChecks: () => void site.requiredChecks.push('build', 'assay'),
      async tryMerge() {
        const headers = { authorization: 'token maintainer-token' };
        const url = `${github.env.GITHUB_API_URL}/repos/acme/shop/pulls/1/merge`;
        return (await fetch(url, { method: 'PUT', headers, body: '{}' })).ok;
      },
      report: (name, state) =>
        void site.checkRuns.push({ head_sha: site.headOf(pull), name, conclusion: CONCLUSIONS[state] }),
      read: () => ({
        state: pull.state,
        lineComments: site.lineComments.map(({ author, path, side, line, body }) => ({
          author,
          path,
          side: side === 'LEFT' ? 'base' : 'tip',
          line,
          body,
        })),
        texts: [...site.reviews, ...site.notes].flatMap(({ body }) => body || []),
        approvedBy: site.reviews.filter(({ state }) => state === 'APPROVED').map(({ author }) => author),
        status: site.statuses.findLast(({ sha }) => sha === site.headOf(pull))?.state ?? null,
      }),
      onNext: (step, { before, after }) =>
        github.onNext(STEPS[step], { before: asFault(before), after: asFault(after) }),
    };
  },
};
