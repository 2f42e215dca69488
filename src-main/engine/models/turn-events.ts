import type { Problem } from '#contract/errors.ts';
import type { StopReason, Usage } from '#contract/models.ts';
import type { ToolCall, ToolResult } from './provider.ts';
import type { SpendingCap } from './spending-cap.ts';
import type { StepEvent } from './step.ts';

export interface TurnOptions {
  signal?: AbortSignal | undefined;
  /** The most replies in one turn. The model is told before its last. */
  maxSteps?: number;
  /** One for each review. An agent's sessions are counted against it. */
  cap?: SpendingCap | undefined;
}

export interface TurnEnd<Output = unknown> {
  type: 'end';
  stop: StopReason;
  /** All that the model wrote, partial unless `done`. After a retry, trust this over the `text` events. */
  text: string;
  /** The validated answer, when the prompt asked for one and `stop` is `done`. */
  output: Output | null;
  /** Null when `done` or `cancelled`. */
  problem: Problem | null;
  usage: Usage;
}

export type TurnEvent<Output = unknown> =
  | StepEvent
  | ({ type: 'toolCall' } & ToolCall)
  /** As the model gets it: masked, and cut if the window is nearly full. */
  | ({ type: 'toolResult'; isCut: boolean } & ToolResult)
  | TurnEnd<Output>;

export type Ending<Output> = Pick<TurnEnd<Output>, 'stop'> &
  Partial<Pick<TurnEnd<Output>, 'output' | 'problem'>>;
