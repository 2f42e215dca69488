import type { Price } from '#contract/settings.ts';
import { costOf } from './usage.ts';

/** With less room than this, a model that thinks first would be paid for no answer. */
const SHORTEST_USEFUL_ANSWER = 2000;

export interface Reservation {
  maxOutputTokens: number;
  settle(costUsd: number | null): void;
}

/**
 * A limit shared by turns that run at once. A request sets aside the most that it could cost, so they
 * cannot pass the limit together. A model with no known price is not counted.
 */
export class SpendingCap {
  readonly limitUsd: number;
  #spentUsd = 0;
  readonly #running = new Set<{ heldUsd: number; settled: Promise<void> }>();

  constructor(limitUsd: number) {
    this.limitUsd = limitUsd;
  }

  get spentUsd(): number {
    return this.#spentUsd;
  }

  /** Waits for running requests if the rest is too little, then shortens the answer. Null at the limit. */
  async reserve(
    price: Price | null,
    inputTokens: number,
    maxOutputTokens: number,
  ): Promise<Reservation | null> {
    const worstCost = (outputTokens: number): number =>
      costOf(price, { inputTokens, cacheWriteTokens: inputTokens, outputTokens }) ?? 0;
    while (this.#running.size > 0 && worstCost(maxOutputTokens) > this.#freeUsd()) {
      await Promise.race([...this.#running].map(({ settled }) => settled));
    }
    if (worstCost(maxOutputTokens) > this.#freeUsd()) {
      const affordable = Math.floor((this.#freeUsd() - worstCost(0)) / (worstCost(1) - worstCost(0)));
      if (!(affordable >= SHORTEST_USEFUL_ANSWER)) return null;
      maxOutputTokens = affordable;
    }
    const { promise, resolve } = Promise.withResolvers<undefined>();
    const hold = { heldUsd: worstCost(maxOutputTokens), settled: promise };
    this.#running.add(hold);
    return {
      maxOutputTokens,
      settle: (costUsd) => {
        if (this.#running.delete(hold)) this.#spentUsd += costUsd ?? 0;
        resolve(undefined);
      },
    };
  }

  #freeUsd(): number {
    return [...this.#running].reduce((free, { heldUsd }) => free - heldUsd, this.limitUsd - this.#spentUsd);
  }
}
