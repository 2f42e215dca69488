import { onTestFinished } from 'vitest';
import type { ForgeDriver, Interruption, Step } from '../forges/driver.ts';
import { Refusal, startGitLab } from './index.ts';
import { ROLES } from './site.ts';

const JOB_STATES = { passed: 'success', failed: 'failed', running: 'running' };
const STATUSES = { failed: 'failure', canceled: 'pending', success: 'success' };
const STEPS: Record<Step, RegExp> = {
  patches: /^GET .*\/diffs$/,
  review: /^(POST|PUT) .*publish$/,
  summary: /^POST .*\/merge_requests\/1\/notes$/,
  status: /^POST .*\/statuses\//,
  reply: /^POST .*\/discussions\//,
  merge: /^PUT .*\/merge$/,
};

const asFault = (interrupt: Interruption['before']) => async () => {
  const mishap = await interrupt?.();
  if (typeof mishap === 'object') throw new Refusal(mishap.status, 'Interrupted', mishap.headers);
  return mishap;
};

export const gitlabDriver: ForgeDriver = {
  words: { kind: 'gitlab', name: 'GitLab', pull: 'merge request', sign: '!' },
  tokenVariable: 'GITLAB_TOKEN',
  can: { resolve: true, suggest: true, askTeams: false },

  async start(origin, { isFork }) {
    const gitlab = await startGitLab(origin);
    onTestFinished(gitlab.close);
    const { site } = gitlab;
    const pull = site.openPull({ fork: isFork ? 'contributor' : null });
    Object.assign(site.roles, { colleague: ROLES.developer, reader: ROLES.reporter });
    for (const username of ['colleague', 'reader'])
      site.accounts[`${username}-token`] = { username, scope: 'api' };
    const lineComments = () => site.notes.filter(({ position }) => position);
    const pipeline = () => site.pipelines.findLast(({ sha }) => sha === site.headOf(pull));

    return {
      number: 1,
      url: site.urlOf(1),
      envOf: (person) => ({ GITLAB_URL: site.url, GITLAB_TOKEN: `${person}-token` }),
      checkout: () => gitlab.checkout(),
      push: () => void site.headOf(pull),
      close: () => void (pull.state = 'closed'),
      openIssue: (title, body) => site.issues.push({ number: site.issues.length + 1, title, body }),
      describe: (description) => void (pull.body = description),
      startThread: (author, path, line, body) => void site.addThread(1, { author, path, line, body }),
      reply: (author, index, body) => void site.addReply(lineComments()[index], author, body),
      comment: (author, body) => void site.addNote(1, author, body),
      decide(author, decision) {
        pull.reviewers[author] = decision === 'approve' ? 'approved' : 'requested_changes';
        pull.approvers = pull.approvers.filter((username) => username !== author);
        if (decision === 'approve') pull.approvers.push(author);
      },
      requestReview: (person) => void (pull.reviewers[person] = 'unreviewed'),
      requireChecks: () => void (site.settings.only_allow_merge_if_pipeline_succeeds = true),
      async tryMerge() {
        const headers = { 'private-token': 'maintainer-token' };
        return (
          await fetch(`${site.url}/api/v4/projects/42/merge_requests/1/merge`, { method: 'PUT', headers })
        ).ok;
      },
      report: (name, state) =>
        void (pipeline() ?? site.addPipeline()).jobs.push({ name, status: JOB_STATES[state] }),
      read: () => ({
        state: pull.state === 'opened' ? 'open' : pull.state,
        lineComments: lineComments().map(({ author, body, position: { new_path, new_line, old_line } }) => ({
          author,
          path: new_path,
          side: new_line ? 'tip' : 'base',
          line: new_line ?? old_line,
          body,
        })),
        texts: site.notes.filter(({ position, isSystem }) => !position && !isSystem).map(({ body }) => body),
        approvedBy: pull.approvers,
        status: STATUSES[pipeline()?.jobs.find(({ name }) => name === 'assay')?.status] ?? null,
      }),
      onNext: (step, { before, after }) =>
        gitlab.onNext(STEPS[step], {
          // A review's text is a note too.
          text: step === 'summary' ? 'assay:summary' : '',
          before: asFault(before),
          after: asFault(after),
        }),
    };
  },
};
