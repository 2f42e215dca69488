import type { HealthCheck } from '#contract/doctor.ts';
import type { AgentInfo } from '#contract/models.ts';
import type { Models } from '../../models/index.ts';
import { check, failed, ok, warning, type Outcome } from './check.ts';

async function checkChosen(models: Models, agent: AgentInfo, offline: boolean): Promise<Outcome> {
  const problem = offline ? null : await models.checkAgent(agent.id);
  if (problem) return failed(problem.message, problem.hint);
  const detail = `${agent.path}. ${offline ? 'Not started' : 'Starts'}.`;
  return agent.warning ? warning(detail, agent.warning) : ok(detail);
}

/** Lists the coding agents on the PATH. Only the one in use is started, and it is sent no prompt. */
export async function checkAgents(models: Models, offline: boolean): Promise<HealthCheck[]> {
  try {
    const choice = await models.choose().catch(() => null);
    const inUse = choice?.kind === 'ready' ? choice.model.info.name : null;
    const found = models.agents().filter(({ path }) => path !== null);
    return await Promise.all(
      found.map((agent) =>
        check(agent.label, () =>
          agent.model === inUse
            ? checkChosen(models, agent, offline)
            : ok(
                `${agent.path}. To use it, choose it in Settings or pass --model ${agent.model}.${agent.warning ? ' It is not confined.' : ''}`,
              ),
        ),
      ),
    );
  } catch {
    // The settings cannot be read, which another check reports.
    return [];
  }
}
