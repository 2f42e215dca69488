import type { TriageStep } from '#contract/triage.ts';
import { client } from '../../client/index.ts';
import type { Undoable } from '../../commands/index.ts';

const STEP_WORDS: Record<TriageStep['action'], string> = {
  accept: 'Finding agreed with',
  dismiss: 'Finding dismissed',
  edit: 'Finding edited',
  reopen: 'Finding reopened',
  'dismiss-group': 'Findings dismissed',
  'reopen-group': 'Findings reopened',
  mute: 'Rule muted',
  unmute: 'Rule unmuted',
  comment: 'Comment saved',
  'edit-comment': 'Comment edited',
  'delete-comment': 'Comment deleted',
  reply: 'Reply saved',
  'resolve-comment': 'Comment resolved',
  'reopen-comment': 'Comment reopened',
  approve: 'Approved',
  'request-changes': 'Changes requested',
  withdraw: 'Decision withdrawn',
};

export interface StepLog {
  target: { changeId: string };
  /** Runs a request after the steps that are under way. */
  enqueue<Result>(request: () => Promise<Result>): Promise<Result>;
}

/** A decision or a comment in the engine's log, as an entry in the window's undo history. */
export class LoggedStep implements Undoable {
  /** Undefined until the engine has stored it. */
  step: TriageStep | undefined;
  /** As in `tax.ts:12`. */
  readonly place: string | undefined;
  readonly #log: StepLog;

  constructor(log: StepLog, place: string | undefined, step?: TriageStep) {
    this.#log = log;
    this.place = place;
    this.step = step;
  }

  get name(): string {
    const words = this.step ? STEP_WORDS[this.step.action] : 'A step that was not saved';
    return this.place ? `${words} at ${this.place}` : words;
  }

  undo(): Promise<unknown> {
    const { target, enqueue } = this.#log;
    return enqueue(async () => this.step && client.triage.undo({ target, step: this.step.id }));
  }

  redo(): Promise<void> {
    const { target, enqueue } = this.#log;
    return enqueue(async () => {
      if (this.step) this.step = (await client.triage.redo({ target, step: this.step.id })) ?? this.step;
    });
  }
}
