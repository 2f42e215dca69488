import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { createContext } from 'svelte';
import type { Finding } from '#contract/finding.ts';
import { rangeOf, sourceWords } from '#contract/review-wording.ts';
import type { TriageStep } from '#contract/triage.ts';
import { takeTurns } from '#contract/turns.ts';
import { client, connection } from '../../client/index.ts';
import { useCommands } from '../../commands/index.ts';
import { toast } from '../../ui/index.ts';
import { pointAt } from '../diff/index.ts';
import { getWorkspace } from '../workspace/index.ts';

export type TriageList = 'open' | 'dismissed' | 'comments';

/** Findings or comments, as the diff shows them. */
interface Notes {
  readonly inDiff: readonly Finding[];
  choose(note: Finding): void;
}

const STEP_WORDS: Record<TriageStep['action'], string> = {
  accept: 'Finding accepted',
  dismiss: 'Finding dismissed',
  edit: 'Finding edited',
  reopen: 'Finding reopened',
  comment: 'Comment saved',
  'edit-comment': 'Comment edited',
  'delete-comment': 'Comment deleted',
};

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
  #undone = $state.raw<readonly TriageStep[]>([]);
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
    useCommands({
      'triage.undo': { run: () => this.#undo(), enabled: () => change !== null },
      'triage.redo': { run: () => this.#redo(this.#undone.at(-1)), enabled: () => this.#undone.length > 0 },
    });
  }

  /** Grows with each step that any window or process takes on the branch. */
  get revision(): number {
    return this.#logRevision + this.#stepsTakenHere;
  }

  /** Takes a step, and offers to undo it. */
  async take(act: () => Promise<TriageStep>): Promise<void> {
    const step = await this.#enqueue(act);
    this.#undone = [];
    this.#toastStep(step);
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
    const { location } = this.#workspace;
    if (location) this.#workspace.open({ path: location.path, preview: location.preview, focus: true });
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

  #toastStep({ id, action }: TriageStep): void {
    this.#toast(STEP_WORDS[action], { label: 'Undo', run: () => this.#undo(id) });
  }

  /** Only the latest step has a toast, so that toasts do not pile up over the code. */
  #toast(message: string, action?: { label: string; run(): unknown }): void {
    toast(message, { action, topic: 'triage' });
  }

  async #undo(id?: number): Promise<void> {
    const step = await this.#enqueue(() => client.triage.undo({ target: this.target, step: id }));
    if (!step) return this.#toast('Nothing to undo');
    this.#undone = [...this.#undone, step];
    this.#toast(`Undone: ${STEP_WORDS[step.action].toLowerCase()}`, {
      label: 'Redo',
      run: () => this.#redo(step),
    });
  }

  async #redo(undone: TriageStep | undefined): Promise<void> {
    if (!undone) return;
    const step = await this.#enqueue(() => client.triage.redo({ target: this.target, step: undone.id }));
    this.#undone = this.#undone.filter((other) => other !== undone);
    if (step) this.#toastStep(step);
  }
}

export const [getTriage, setTriage] = createContext<Triage>();
