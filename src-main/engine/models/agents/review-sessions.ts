import type { Problem } from '#contract/errors.ts';
import { count } from '#contract/wording.ts';
import type { SpendingCap } from '../spending-cap.ts';
import type { AgentModel } from './model.ts';

const CONCURRENT_SESSIONS = 3;
/** After one of these, another session would only fail the same way. */
const LASTING = ['AGENT_SIGNED_OUT', 'AGENT_RATE_LIMITED', 'AGENT_SILENT', 'AGENT_UNREADABLE'];

/** One of the places for a running session, held until it is disposed. */
interface Place extends Disposable {
  /** Counts a session against the limit, or says why none may start. */
  claim(model: AgentModel): Problem | null;
}

/** The agent sessions of one review: how many there may be, and how many run at once. */
class ReviewSessions {
  #started = 0;
  readonly #running = new Set<Promise<unknown>>();
  readonly #problems = new Map<string, Problem>();

  async waitForPlace(): Promise<Place> {
    while (this.#running.size >= CONCURRENT_SESSIONS) await Promise.race(this.#running);
    const { promise, resolve } = Promise.withResolvers<unknown>();
    this.#running.add(promise);
    return {
      claim: (model) => this.#claim(model),
      [Symbol.dispose]: () => resolve(this.#running.delete(promise)),
    };
  }

  noteFailure({ agent }: AgentModel, problem: Problem): void {
    if (LASTING.includes(problem.code)) this.#problems.set(agent.id, problem);
  }

  #claim({ agent, limits }: AgentModel): Problem | null {
    const problem = this.#problems.get(agent.id);
    if (problem || ++this.#started <= limits.sessions) return problem ?? null;
    return {
      code: 'AGENT_SESSION_LIMIT',
      message: `The review has reached its limit of ${count(limits.sessions, 'agent session')}.`,
      hint: 'Run it again to go on from here, or raise the limit in Settings (ASSAY_AGENT_SESSIONS).',
    };
  }
}

const byCap = new WeakMap<SpendingCap, ReviewSessions>();

/** A review's turns share one cap. A turn with none, such as a chat's, does not wait for any other. */
export function findSessions(cap: SpendingCap | undefined): ReviewSessions {
  const sessions = (cap && byCap.get(cap)) ?? new ReviewSessions();
  if (cap) byCap.set(cap, sessions);
  return sessions;
}
