import { COULD_NOT_RUN, problemOf, type Problem } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { allPassed } from '#contract/review-outcome.ts';
import type { ReviewOptions } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import { printNote } from '../output.ts';
import { exitCodeOf, reachesSeverity } from '../review/exit-code.ts';
import { runPullReview, runReview } from '../review/run.ts';
import { printWaits, type Session } from '../session.ts';
import { readInputs, type Inputs } from './inputs.ts';
import { publishResult } from './outputs.ts';
import { addToSummary, annotate, annotateFinding, runnerVariable, withCommandsOff } from './runner.ts';
import {
  readTrigger,
  requireEventsCommit,
  requireSafeForGates,
  restrictionOf,
  type Trigger,
} from './trigger.ts';

const FALLBACK_NOTICES = {
  static: 'Static checks only: GitHub gives no secrets to the run of a fork or of Dependabot.',
  preview: 'Nothing was posted, since this run’s token is read-only. The findings are in the job’s summary.',
};

interface Step {
  session: Session;
  inputs: Inputs;
  trigger: Trigger;
  /** Filled in as the step goes, so that a later failure loses none of it. */
  output: { notices: string[]; result?: ReviewResult; annotations: readonly Finding[] };
}

function optionsOf(inputs: Inputs): ReviewOptions {
  const useModel = inputs.mode === 'review' && inputs.model !== 'none';
  return {
    useModel,
    model: useModel ? inputs.model : undefined,
    effort: inputs.effort,
    maxCostUsd: inputs['max-cost'],
    types: inputs.types && inputs.mode === 'review',
    rules: inputs.rules.length > 0 ? inputs.rules : undefined,
    runGates: inputs.mode === 'gates',
    gateResults: inputs['gate-results'],
  };
}

/** The static checks' findings are left to the review's job, which knows what has been dismissed. */
async function runGates({ session, inputs, trigger, output }: Step): Promise<number> {
  requireSafeForGates(trigger, process.env);
  const { client, dir: repo, signal } = session;
  const { pull, range, requirements, notes } = await client.pulls.fetch(
    { repo, pull: inputs['pull-request'] },
    { signal },
  );
  notes.forEach(printNote);
  requireEventsCommit(trigger, inputs, pull);
  output.result = await runReview(session, {
    repo,
    range,
    requirements,
    ...optionsOf(inputs),
    notify: false,
  });
  output.annotations = output.result.findings.filter(({ source }) => source.startsWith('scanner:'));
  return allPassed(output.result) && !reachesSeverity(output.annotations, inputs['fail-on']) ? 0 : 1;
}

async function review({ session, inputs, trigger, output }: Step): Promise<number> {
  const events = runPullReview(session, {
    repo: session.dir,
    pull: inputs['pull-request'],
    options: optionsOf(inputs),
    post: inputs.post,
    autoMerge: inputs['auto-merge'],
    restricted: restrictionOf(trigger),
  });
  for await (const event of events) {
    if (event.type === 'fetched') requireEventsCommit(trigger, inputs, event.pull);
    if (event.type === 'fallback') output.notices.push(FALLBACK_NOTICES[event.to]);
    if ('result' in event) [output.result, output.annotations] = [event.result, event.result.findings];
    if (event.type !== 'finished') continue;
    const { posted, notes } = event.report;
    if (posted) output.annotations = [];
    if (posted?.merge.kind === 'merged') output.notices.push(`Merged as ${posted.merge.commit}.`);
    if (posted?.merge.kind === 'refused')
      output.notices.push(`Not merged. ${posted.merge.reasons.join(' ')}`);
    output.notices.push(...notes);
    return exitCodeOf(event.result, inputs['fail-on']);
  }
  return COULD_NOT_RUN;
}

async function runStep(session: Session, output: Step['output']): Promise<number> {
  const inputs = readInputs(runnerVariable('ASSAY_ACTION_INPUTS'));
  const trigger = await readTrigger(process.env, runnerVariable('GITHUB_EVENT_PATH'));
  await printWaits(session);
  return (inputs.mode === 'gates' ? runGates : review)({ session, inputs, trigger, output });
}

/** One step of a workflow. Returns its exit code, which means what `assay review`'s does. */
export async function runAction(session: Session): Promise<number> {
  runnerVariable('GITHUB_OUTPUT');
  const output: Step['output'] = { notices: [], annotations: [] };
  let problem: Problem | undefined;
  const exitCode = await withCommandsOff(async () => {
    const code = await runStep(session, output).catch((error: unknown) => {
      problem = problemOf(error);
      return COULD_NOT_RUN;
    });
    if (output.result) await publishResult(session, output.result);
    return code;
  });

  if (problem) {
    annotate('error', `${problem.message}\n${problem.hint}`, { title: `Assay: ${problem.code}` });
    if (!output.result)
      await addToSummary(`Assay could not run (\`${problem.code}\`). The job’s annotation says why.`);
  }
  for (const notice of output.notices) annotate('notice', notice, { title: 'Assay' });
  output.annotations.forEach(annotateFinding);
  return exitCode;
}
