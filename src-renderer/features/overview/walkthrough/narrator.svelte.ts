import { estimateLabel, shortTokens } from '#contract/amounts.ts';
import { problemOf, type Problem } from '#contract/errors.ts';
import type { Narration, NarrationEstimate } from '#contract/overview.ts';
import { count } from '#contract/wording.ts';
import { client, Resource } from '../../../client/index.ts';
import { announce, confirm } from '../../../ui/index.ts';
import { getWorkspace } from '../../workspace/index.ts';

function describeCost({ model, isAgent, inputTokens, costUsd, warnings }: NarrationEstimate): string {
  const price = costUsd === null ? 'Its price is unknown.' : `It will cost ${estimateLabel(costUsd)}.`;
  return [
    `This sends ${model} the diff and the author’s description, with secrets masked: about ${shortTokens(inputTokens)} tokens.`,
    isAgent ? 'It takes one session of your agent.' : price,
    ...warnings,
  ].join(' ');
}

/** A model's chapters for the open change. Make it while a component is being set up. */
export class Narrator {
  readonly stored: Resource<Narration | null>;
  step = $state<'idle' | 'estimating' | 'writing'>('idle');
  problem = $state.raw<Problem>();
  /** The reader has gone back to the chapters from the symbol graph. */
  isSetAside = $state(false);
  readonly #workspace = getWorkspace();
  #cancel: AbortController | undefined;

  constructor(changeId: () => string | undefined) {
    this.stored = new Resource((signal) => {
      const id = changeId();
      return id ? client.overview.narration({ changeId: id }, { signal }) : null;
    });
  }

  get shown(): Narration | undefined {
    return this.isSetAside ? undefined : (this.stored.value ?? undefined);
  }

  /** Says what it would cost, and sends nothing without a yes. */
  async narrate(description: string | undefined): Promise<void> {
    const { change, left } = this.#workspace;
    if (!change || this.step !== 'idle') return;
    this.#cancel = new AbortController();
    const [input, signal] = [
      { changeId: change.id, description },
      AbortSignal.any([this.#cancel.signal, left.signal]),
    ];
    [this.step, this.problem] = ['estimating', undefined];
    try {
      const message = describeCost(await client.overview.estimateNarration(input, { signal }));
      if (!(await confirm({ title: 'Have a model write the walkthrough?', message, action: 'Send' }))) return;
      this.step = 'writing';
      const narration = await client.overview.narrate(input, { signal });
      [this.stored.value, this.isSetAside] = [narration, false];
      announce(`The model wrote a walkthrough in ${count(narration.chapters.length, 'chapter')}.`);
    } catch (error) {
      if (!signal.aborted) this.problem = problemOf(error);
    } finally {
      this.step = 'idle';
    }
  }

  cancel(): void {
    this.#cancel?.abort();
  }
}
