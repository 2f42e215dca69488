import { requestNotice } from '#contract/agent-loop.ts';
import type { OpenChange } from '#contract/change.ts';
import { problemOf } from '#contract/errors.ts';
import type { ReviewRequest } from '#contract/triage.ts';
import type { ChangePart } from '#contract/viewed.ts';
import { client, connection, notifyInBrowser, pause } from '../../client/index.ts';
import { toast, toastProblem } from '../../ui/index.ts';
import type { Session } from '../workspace/index.ts';

/** A window on the request's own repository gets this long to take it first. */
const HEAD_START_MS = 1000;

const keyOf = ({ root, branch }: ReviewRequest): { repo: string; branch: string } => ({ repo: root, branch });

const isShowing = ({ workspace }: Session, { root, branch }: ReviewRequest): boolean =>
  workspace?.repo.root === root && workspace.whole?.range.branch === branch;

/** Whether replacing what is on screen would interrupt the person. */
function isBusy(session: Session, request: ReviewRequest): boolean {
  const { workspace } = session;
  const isTyping = document.activeElement?.matches('textarea:not(:placeholder-shown)') === true;
  if (isTyping || document.querySelector('[role=dialog]') || workspace?.isRunningReview) return true;
  return (
    Boolean(workspace?.whole) && (!isShowing(session, request) || workspace?.whole?.mode === 'reviewMode')
  );
}

/** On a later round it shows what is new since the last one. */
async function open(session: Session, request: ReviewRequest): Promise<void> {
  const { root: repo, range } = request;
  if (session.workspace?.repo.root !== repo) await session.openRepo(repo);
  if (session.workspace?.repo.root !== repo) return void (await client.agentLoop.handOver(keyOf(request)));
  if (!(await session.mayLeave())) return;
  try {
    for await (const event of await client.change.start({
      repo,
      range,
      mode: 'readOnly',
      remembersMode: false,
    })) {
      if (event.type !== 'ready') continue;
      const { change, savedBranches } = event;
      const part = request.isFollowUp ? await openNewPart(change) : null;
      session.showNewer(change, part, savedBranches);
    }
  } catch (error) {
    // The agent has gone on to another branch, so only this one's commits are left to show.
    if (range.uncommitted && problemOf(error).code === 'BRANCH_NOT_CHECKED_OUT')
      return open(session, { ...request, range: { ...range, uncommitted: false } });
    // The change that was open may have been closed on the way.
    await session.refresh();
    throw error;
  }
}

function openNewPart({ id }: OpenChange): Promise<ChangePart | null> {
  return client.progress.openPart({ changeId: id, choice: { kind: 'sinceLastReview' } }).catch(() => null);
}

async function show(session: Session, request: ReviewRequest, signal: AbortSignal): Promise<void> {
  if (session.workspace?.repo.root !== request.root) {
    if (request.state === 'wanted') return;
    await pause(HEAD_START_MS, signal);
  }
  if (!(await client.agentLoop.take(keyOf(request)))) return;
  if (request.state === 'wanted') return open(session, request);

  const notice = requestNotice(request);
  notifyInBrowser(notice, request.root);
  const [message, topic] = [`${notice.title} of ${notice.body}.`, JSON.stringify(keyOf(request))];
  if (isBusy(session, request)) {
    const action = { label: 'Open', run: () => open(session, request).catch(toastProblem) };
    return toast(message, { topic, action, sticky: true });
  }
  toast(message, { topic });
  await open(session, request);
}

async function watch(session: Session, signal: AbortSignal): Promise<void> {
  for await (const requests of await client.agentLoop.watch(undefined, { signal })) {
    for (const request of requests.toReversed())
      await show(session, request, signal).catch((error: unknown) => signal.aborted || toastProblem(error));
  }
}

/** Opens the changes that agents ask to have reviewed. Call it while a component is being set up. */
export function useReviewRequests(session: Session): void {
  $effect(() => {
    void connection.recoveries;
    const closed = new AbortController();
    // A lost connection is reported elsewhere, and the requests wait in the store.
    watch(session, closed.signal).catch(() => undefined);
    return () => closed.abort();
  });
}
