import { SUBJECTS } from '#contract/review-details.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { paragraphs, promptText } from '../prompts.ts';
import type { Question, Reply } from '../runs/model-session.ts';
import type { Pass } from './passes.ts';
import { questionOf, type Job, type Output, type PassContext } from './read-group.ts';

/** A coding agent's session is slow to start and counts against a plan, so these passes share one. */
const canShare = ({ planned: { pass, model } }: Job): boolean =>
  model.info.isAgent && (SUBJECTS as readonly string[]).includes(pass.id);

export const describeTask = ({ id }: Pass, task: string): string => `# Task for reviewer "${id}"\n\n${task}`;

/** The jobs that one turn answers. Most are alone in theirs. */
export function turnsOf(jobs: readonly Job[]): [Job, ...Job[]][] {
  return [...Map.groupBy(jobs, (job) => (canShare(job) ? job.group : job)).values()] as [Job, ...Job[]][];
}

export function questionFor(config: ReviewConfig, jobs: [Job, ...Job[]]): Question<Output> {
  if (jobs.length === 1) return questionOf(config, jobs[0]);
  const tasks = jobs.map(({ planned: { pass }, group }) => describeTask(pass, pass.task(group)));
  return questionOf(config, jobs[0], { task: paragraphs(promptText('together'), ...tasks) });
}

/** Gives each job that shares a turn its part of the reply. A finding that names no task goes to the first. */
export function shareTurns(
  { config, session }: PassContext,
  jobs: readonly Job[],
  onActivity: (job: Job, label: string) => void,
): void {
  for (const sharing of turnsOf(jobs).filter(({ length }) => length > 1)) {
    const first = sharing.find(({ planned }) => planned.pass.id === 'correctness') ?? sharing[0];
    let asked: Promise<Reply<Output>> | undefined;
    for (const job of sharing) {
      job.sharedReply = async () => {
        const reply = await (asked ??= session.ask({
          ...questionFor(config, sharing),
          onActivity: (label) => onActivity(first, label),
        }));
        if (reply.failure !== null) return { ...reply, text: job === first ? reply.text : '' };
        const findings = reply.output.findings?.filter(
          ({ reviewer }) => (sharing.find(({ planned }) => planned.pass.id === reviewer) ?? first) === job,
        );
        return { ...reply, output: { findings } };
      };
    }
  }
}
