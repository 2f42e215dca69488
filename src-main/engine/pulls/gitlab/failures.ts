import type { ExplainFailure } from '../transport/failures.ts';

export const explainFailure: ExplainFailure = ({ hosted, hasToken, refusal }) => {
  const { status, url, message } = refusal;
  // GitLab answers 401 here to a good token too.
  if (status === 401 && url.pathname.endsWith('/approve'))
    return {
      fault: 'REFUSED',
      message: 'GitLab does not let you approve this merge request.',
      hint: 'The project may bar its author or committers, or ask for a password. Post the review as a comment.',
    };
  if (status === 400 && url.pathname.includes('/statuses/') && message.includes('already been taken'))
    return {
      fault: 'REFUSED',
      message: 'GitLab refused the commit status, since a job in the pipeline has the same name.',
      hint: 'Rename the job "assay" in .gitlab-ci.yml, to "assay-review" for example.',
    };
  if (status === 401 && hasToken) {
    const [variable] = hosted.host.tokenVariables;
    return {
      fault: 'TOKEN_INVALID',
      message: `${hosted.host.name} refused the token: ${message}.`,
      hint: `It may have expired. Put an access token with the api scope in Settings${variable ? ` or in ${variable}` : ''}. CI_JOB_TOKEN cannot post.`,
    };
  }
  return null;
};
