import { AssayError, type Problem } from '#contract/errors.ts';
import { DRIVERS } from './drivers/index.ts';
import { agentEnvironment } from './environment.ts';
import { describeAgentFailure } from './failures.ts';
import { locateAgent, type AgentModel } from './model.ts';
import { AgentProcess } from './process.ts';
import type { AgentSession, SessionContext } from './session.ts';

const CHECK_SILENCE_MS = 45_000;

/** An abort of `signal` fails the process with the signal's reason. */
export async function prepareProcess(
  model: AgentModel,
  signal: AbortSignal | undefined,
): Promise<AgentProcess> {
  const path = locateAgent(model);
  if (path instanceof AssayError) throw path;
  const { agent, env, silenceMs } = model;
  const process = await AgentProcess.prepare({
    path,
    args: agent.args,
    env: agentEnvironment(env),
    silenceMs,
  });
  const stop = (): void => process.fail(signal?.reason);
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop, { signal: process.closed });
  return process;
}

/** By agent: the session that is opening ahead of the others. */
const firstOpenings = new Map<string, Promise<unknown>>();

/**
 * Of sessions that start together, one opens before the rest. An agent sets up its own files on its first start or
 * after an update, and two opencode processes that do so at once make one of them exit.
 */
export async function openSession({ agent }: AgentModel, context: SessionContext): Promise<AgentSession> {
  const { failed } = context.process;
  const first = firstOpenings.get(agent.id);
  if (first) await Promise.race([first, failed]);
  const opening = Promise.race([DRIVERS[agent.driver](context), failed]);
  const forget = (): boolean => firstOpenings.delete(agent.id);
  if (!first) firstOpenings.set(agent.id, opening.then(forget, forget));
  return opening;
}

/** Opens a session and asks nothing, so it uses none of the user's plan. Null if that worked. */
export async function checkAgent(
  model: AgentModel,
  signal: AbortSignal | undefined,
): Promise<Problem | null> {
  try {
    const silenceMs = Math.min(model.silenceMs, CHECK_SILENCE_MS);
    await using process = await prepareProcess({ ...model, silenceMs }, signal);
    await openSession(model, {
      process,
      instructions: 'No prompt follows.',
      tools: [],
      callTool: (name) => Promise.resolve({ id: '', name, text: 'There are no tools.', isError: true }),
      report: () => undefined,
    });
    return null;
  } catch (error) {
    signal?.throwIfAborted();
    return describeAgentFailure(error, model.agent);
  }
}
