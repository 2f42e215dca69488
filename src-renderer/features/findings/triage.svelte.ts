import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { createContext, untrack } from 'svelte';
import type { Finding } from '#contract/finding.ts';
import { rangeOf, sourceWords } from '#contract/review-wording.ts';
import type { TriageStep } from '#contract/triage.ts';
import { takeTurns } from '#contract/turns.ts';
import { client, connection, Persisted } from '../../client/index.ts';
import { undoHistory } from '../../commands/index.ts';
import { pointAt } from '../diff/index.ts';
import { getWorkspace } from '../workspace/index.ts';
import { LoggedStep, type StepLog } from './logged-step.ts';

export type TriageList = 'open' | 'dismissed';

/** Findings or comments, as the diff shows them. */
interface Notes {
  readonly inDiff: readonly Finding[];
  choose(note: Finding): void;
}

/** How many steps can still be undone after a restart. */
const STEPS_REMEMBERED = 50;

/** What findings and comments share: the log of steps with its undo, and the card that keys act on. */
export class Triage {
  list = $state<TriageList>('open');
  currentId = $state<string>();
  /** The card whose form is to take the focus as soon as it shows. */
  focusId = $state<string>();
  /** Empty with no change open, when no step can be taken. */
  readonly target: { changeId: string };
  readonly #workspace = getWorkspace();
  readonly #insertInChat: (text: string) => Promise<void>;
  readonly #sources: Notes[] = [];
  /** The log's revision arrives with a delay, so this window's steps are also counted as they happen. */
  #logRevision = $state(0);
  #stepsTakenHere = $state(0);
  readonly #log: StepLog;
  readonly #lastSteps = new Persisted<Pick<LoggedStep, 'step' | 'place'>[] | null>(
    `undo:${this.#workspace.key}`,
    null,
  );
  /** Steps run one at a time, so that an undo never runs before the step that it undoes. */
  readonly #queue = takeTurns();

  /** Call it during a component's initialisation. */
  constructor(insertInChat: (text: string) => Promise<void>) {
    const { change } = this.#workspace;
    this.#insertInChat = insertInChat;
    this.target = { changeId: change?.id ?? '' };
    $effect(() => {
      void connection.recoveries;
      const closed = new AbortController();
      // Without the watch, only other windows' steps go unnoticed. The lists report what is wrong.
      if (change) this.#watch(closed.signal).catch(() => undefined);
      return () => closed.abort();
    });

    this.#log = { target: this.target, enqueue: (request) => this.#enqueue(request) };
    for (const { step, place } of this.#lastSteps.value ?? [])
      undoHistory.record(new LoggedStep(this.#log, place, step));
    $effect(() => {
      void this.#stepsTakenHere;
      // Other actions cannot be undone after a restart, so Undo must not reach the steps before them either.
      const { done } = undoHistory;
      const last = done.slice(
        done.findLastIndex((action) => !(action instanceof LoggedStep)) + 1,
      ) as LoggedStep[];
      const stored = last
        .slice(-STEPS_REMEMBERED)
        .flatMap(({ step, place }) => (step ? { step, place } : []));
      untrack(() => (this.#lastSteps.value = stored.length > 0 ? stored : null));
    });
  }

  /** Grows with each step that any window or process takes on the branch. */
  get revision(): number {
    return this.#logRevision + this.#stepsTakenHere;
  }

  /** Takes a step on `note`, and offers to undo it. */
  async take(act: () => Promise<TriageStep>, note?: Finding): Promise<void> {
    // Recorded at once, so that an Undo which follows quickly takes back this step and not the one before.
    const logged = new LoggedStep(this.#log, note && rangeOf(note));
    undoHistory.record(logged);
    try {
      await this.#enqueue(async () => (logged.step = await act()));
    } catch (error) {
      undoHistory.forget(logged);
      throw error;
    }
    undoHistory.announce(logged);
  }

  show(list: TriageList): void {
    this.list = list;
    this.#workspace.layout.showPanel('findings');
  }

  open({ path, side, line, endLine }: Finding, focus = false): void {
    const lines = line === null ? {} : { line, endLine: endLine ?? line };
    this.#workspace.open({ path, side, ...lines, preview: true, focus });
  }

  /** Returns the focus to the diff, as when a form closes. */
  focusCode(): void {
    this.#workspace.focusCode();
  }

  /** Quotes the note in the chat's input, without sending it. */
  discuss(note: Finding): Promise<void> {
    const { rule, severity, side, title, body, scenario } = note;
    const what = rule === 'comment' ? 'my comment' : `this finding (${severity}, ${sourceWords(note)})`;
    const quote = [title, body, scenario].filter(Boolean).join('\n').replace(/^/gm, '> ');
    const place = rangeOf(note) + (side === 'base' ? ' on the old side' : '');
    return this.#insertInChat(`About ${what} at ${place}:\n\n${quote}\n\n`);
  }

  offer(notes: Notes): void {
    this.#sources.push(notes);
  }

  /** Moving the cursor onto a card's lines makes it the one that keys act on. */
  followCursor(path: string): Extension {
    return EditorView.updateListener.of(({ state, transactions }) => {
      const byReader = transactions.some((transaction) => transaction.isUserEvent('select'));
      const point = byReader && pointAt(state, state.selection.main.from);
      // An editor stays up while the next file loads, and a form that closes in it moves its cursor.
      if (!point || path !== this.#workspace.location?.path) return;
      const covers = ({ side, line, endLine, ...note }: Finding): boolean =>
        note.path === path &&
        side === point.side &&
        line !== null &&
        line <= point.line &&
        point.line <= (endLine ?? line);
      const here = this.#sources.flatMap((notes) =>
        notes.inDiff.filter(covers).map((note) => ({ notes, note })),
      );
      if (!here.some(({ note }) => note.id === this.currentId)) here[0]?.notes.choose(here[0].note);
    });
  }

  async #watch(signal: AbortSignal): Promise<void> {
    for await (const { revision } of await client.triage.watch({ target: this.target }, { signal }))
      this.#logRevision = revision;
  }

  async #enqueue<T>(act: () => Promise<T>): Promise<T> {
    const outcome = await this.#queue(act);
    this.#stepsTakenHere += 1;
    return outcome;
  }
}

export const [getTriage, setTriage] = createContext<Triage>();
