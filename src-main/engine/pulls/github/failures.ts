import { RERUN, type ExplainFailure } from '../transport/failures.ts';

/** GitHub answers 403 for several causes, and names the missing permission in a header. */
export const explainFailure: ExplainFailure = ({ refusal, hosted: { owner, name }, isWrite }) => {
  const { status, headers, message: reason } = refusal;
  if (status !== 403) return null;
  if (headers.has('x-github-sso'))
    return {
      fault: 'FORBIDDEN',
      message: `${owner} requires single sign-on: ${reason}.`,
      hint: 'Authorise the token for that organisation, in GitHub’s token settings.',
    };
  if (/archived|locked|IP allow list|suspended/i.test(reason))
    return {
      fault: 'FORBIDDEN',
      message: `GitHub refused the request: ${reason}.`,
      hint: 'The token’s permissions are not the cause. Ask the repository’s owner.',
    };
  const wanted = headers.get('x-accepted-github-permissions') || headers.get('x-accepted-oauth-scopes');
  const needs = wanted ? ` It needs ${wanted}.` : '';
  if (!isWrite)
    return {
      fault: 'FORBIDDEN',
      message: `The token may not read this from ${owner}/${name}: ${reason}.${needs}`,
      hint: 'Give it the repo scope, or read access to pull requests, issues and contents.',
    };
  return {
    fault: 'READ_ONLY',
    message: `The token has no permission to write this to ${owner}/${name}: ${reason}.${needs}`,
    hint: `Give it the repo scope, or write access to ${/contents/.test(needs) ? 'contents' : 'pull requests and commit statuses'}. In GitHub Actions, a fork’s token is always read-only. ${RERUN}`,
  };
};
