import { createContext } from 'svelte';
import type { Finding } from '#contract/finding.ts';
import { client, Persisted } from '../../client/index.ts';
import { useCommands } from '../../commands/index.ts';
import { getComments } from '../comments/index.ts';
import { getFindings } from '../findings/index.ts';
import { getWorkspace } from '../workspace/index.ts';

/** The ends of a round: sending the comments to an agent, and finishing. Both are about the whole change. */
export class Rounds {
  dialog = $state<'send' | 'finish' | null>(null);
  readonly #workspace = getWorkspace();
  readonly #findings = getFindings();
  readonly target = { changeId: this.#workspace.whole?.id ?? '' };
  /** Typed and not yet sent. */
  readonly batchNote = new Persisted<string | null>(`batchNote:${this.#workspace.key}`, null);
  readonly finishNote = new Persisted<string | null>(`finishNote:${this.#workspace.key}`, null);
  readonly comments = getComments();

  /** Made while a component is being set up. */
  constructor() {
    const enabled = (): boolean => this.#workspace.whole !== null;
    useCommands({
      'agent.send': { run: () => (this.dialog = 'send'), enabled },
      'review.finish': { run: () => (this.dialog = 'finish'), enabled },
    });
  }

  /** Those of the whole change, even while a part is showing. */
  async loadFindings(signal: AbortSignal): Promise<readonly Finding[]> {
    const shown = this.#findings.result;
    if (shown && !this.#workspace.part) return shown.findings;
    const runs = await client.review.runs(this.target, { signal });
    const run = runs.find(({ isCurrent, outcome }) => isCurrent && outcome);
    const stored = run && (await client.review.get({ ...this.target, runId: run.id }, { signal })).result;
    return (stored ?? (await client.review.static(this.target, { signal }))).findings;
  }
}

export const [getRounds, setRounds] = createContext<Rounds>();
