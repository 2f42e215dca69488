import { problemOf, type Problem } from '#contract/errors.ts';
import type { AgentInfo } from '#contract/models.ts';
import { client } from '../../../client/index.ts';
import { announce } from '../../../ui/index.ts';
import { edit } from '../edits.ts';

/** Makes an agent the model, once it has been seen to start and to be signed in. */
export class AgentChoice {
  isChecking = $state(false);
  problem = $state.raw<Problem | null>(null);

  async choose({ id, label, model }: AgentInfo): Promise<void> {
    this.isChecking = true;
    this.problem = null;
    try {
      this.problem = await client.models.checkAgent({ id });
      if (this.problem) return;
      await edit(() => ({ model }));
      announce(`Chat and AI reviews now use ${label}.`);
    } catch (error) {
      this.problem = problemOf(error);
    } finally {
      this.isChecking = false;
    }
  }
}
