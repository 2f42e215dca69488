import { untrack } from 'svelte';
import { takeTurns } from '#contract/turns.ts';
import { toast, toastProblem } from '../ui/index.ts';
import { useCommands } from './registry.svelte.ts';

export interface Undoable {
  /** What was done, as in "Marked tax.ts as viewed". */
  readonly name: string;
  undo(): unknown;
  redo(): unknown;
}

/** Only the latest action has a toast, so that toasts do not pile up over the code. */
const TOPIC = 'undo';

/** What the reviewer has done in the view on screen, in one order, so that Undo takes back the last of it. */
class UndoHistory {
  /** Oldest first. */
  done = $state.raw<readonly Undoable[]>([]);
  undone = $state.raw<readonly Undoable[]>([]);
  readonly #inTurn = takeTurns();

  record(action: Undoable): Undoable {
    this.done = [...untrack(() => this.done), action];
    this.undone = [];
    return action;
  }

  /** For an action that was recorded as it started, and then failed. */
  forget(action: Undoable): void {
    this.done = this.done.filter((other) => other !== action);
  }

  /** Confirms a recorded action with a toast that has an Undo button. */
  announce(action: Undoable): void {
    toast(action.name, {
      action: { label: 'Undo', run: () => this.undo(action).catch(toastProblem) },
      topic: TOPIC,
    });
  }

  /** By default the last action. */
  undo(chosen?: Undoable): Promise<void> {
    return this.#inTurn(async () => {
      const action = chosen ?? this.done.at(-1);
      if (!action || !this.done.includes(action)) return toast('Nothing to undo', { topic: TOPIC });
      await action.undo();
      this.forget(action);
      this.undone = [...this.undone, action];
      const redo = { label: 'Redo', run: () => this.redo(action).catch(toastProblem) };
      toast(`Undone: ${action.name}`, { action: redo, topic: TOPIC });
    });
  }

  /** By default the action that was undone last. */
  redo(chosen?: Undoable): Promise<void> {
    return this.#inTurn(async () => {
      const action = chosen ?? this.undone.at(-1);
      if (!action || !this.undone.includes(action)) return toast('Nothing to redo', { topic: TOPIC });
      await action.redo();
      this.undone = this.undone.filter((other) => other !== action);
      this.done = [...this.done, action];
      this.announce(action);
    });
  }
}

export const undoHistory = new UndoHistory();

/** Starts an empty history for the calling view, and handles Undo and Redo. Call it before anything is recorded. */
export function useUndo(): void {
  [undoHistory.done, undoHistory.undone] = [[], []];
  useCommands({
    'triage.undo': () => undoHistory.undo(),
    'triage.redo': () => undoHistory.redo(),
  });
}
