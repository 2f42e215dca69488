import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { PullRequest, PullRunRequest } from '#contract/pulls.ts';
import { listSome, shortId } from '#contract/wording.ts';
import { badInput, type Inputs } from './inputs.ts';

const SECRET_VARIABLE = /_API_KEY$|^ASSAY_NTFY_(TOKEN|TOPIC)$/;

const eventSchema = z.object({
  pull_request: z.object({ number: z.int(), head: z.object({ sha: z.string() }) }).optional(),
});

/** What started the workflow. */
export interface Trigger {
  event: string;
  actor: string;
  /** As it was then. Null for an event that is not about a pull request. */
  pull: { number: number; head: string } | null;
}

export async function readTrigger(env: NodeJS.ProcessEnv, eventFile: string): Promise<Trigger> {
  const { pull_request: pull } = eventSchema.parse(JSON.parse(await readFile(eventFile, 'utf8')));
  return {
    event: env.GITHUB_EVENT_NAME ?? '',
    actor: env.GITHUB_ACTOR ?? '',
    pull: pull ? { number: pull.number, head: pull.head.sha } : null,
  };
}

/** GitHub keeps secrets from these runs and makes their token read-only, so neither is the workflow's fault. */
export function restrictionOf({ event, actor }: Trigger): PullRunRequest['restricted'] {
  if (!/^pull_request(_review.*)?$/.test(event)) return undefined;
  return actor === 'dependabot[bot]' ? 'always' : 'if-fork';
}

/** Gates are the pull request's code, and on a runner that code can read whatever its job was given. */
export function requireSafeForGates({ event }: Trigger, env: NodeJS.ProcessEnv): void {
  if (event !== 'pull_request') {
    throw new AssayError('GATES_REFUSED', `Gates do not run on the event ${event}.`, {
      hint: 'Run them on pull_request, the event that keeps secrets and write access from a fork.',
    });
  }
  const secrets = Object.keys(env).filter((name) => SECRET_VARIABLE.test(name) && env[name]?.trim());
  if (secrets.length > 0) {
    throw new AssayError('GATES_REFUSED', `Gates do not run beside ${listSome(secrets)}.`, {
      hint: 'Give the gates a job of their own, and set secrets only on the step that reviews.',
    });
  }
}

/** A gate's result holds for one commit. Jobs fetch at different times, so each must find the event's own. */
export function requireEventsCommit(trigger: Trigger, inputs: Inputs, pull: PullRequest): void {
  if (inputs.mode !== 'gates' && inputs['gate-results'].length === 0) return;
  if (trigger.pull?.number !== pull.number) {
    throw badInput('pull-request', 'Gates and their results need an event of that very pull request');
  }
  if (trigger.pull.head === pull.head) return;
  const moved = `from ${shortId(trigger.pull.head)} to ${shortId(pull.head)}`;
  throw new AssayError('PULL_HEAD_MOVED', `#${pull.number} has moved ${moved} since this run began.`, {
    hint: 'The run of the newer push reviews it, with its own gates.',
  });
}
