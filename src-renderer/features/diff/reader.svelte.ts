import type { Extension } from '@codemirror/state';
import { on } from 'svelte/events';
import type { Side } from '#contract/change.ts';
import { Persisted } from '../../client/index.ts';
import { commands } from '../../commands/index.ts';
import { announce } from '../../ui/index.ts';
import type { Location, Workspace } from '../workspace/index.ts';
import { DiffEditor } from './editor/diff-editor.ts';
import { holdPlace, takeHeldPlace } from './held-place.ts';
import type { MovePlace } from './model/moves.ts';
import type { OpenFile } from './open-file.ts';
import { Places } from './places.ts';

/** How long the reader stays still before the place is stored. */
const RESTING_MS = 300;

/** Keeps the editor on screen in step with the workspace, and remembers the place in each file. */
export class Reader {
  /** Undefined while no text is showing. */
  editor = $state.raw<DiffEditor>();
  /** Set by asking for the split layout where it would not be chosen. */
  readonly splitsWhenNarrow = new Persisted('layout.splitsWhenNarrow', false);
  showsBlame = $state(false);
  /** For one branch only: the next one should not start with some of its changes hidden. */
  readonly ignoresWhitespace: Persisted<boolean>;
  readonly #workspace: Workspace;
  readonly #places: Places;
  /** The editor that this reader made. A scroll makes its own. */
  #inTab: WeakRef<DiffEditor> | undefined;
  #arrivedAt: Location | null = null;
  #runningOn: { into: Location | null; direction: 1 | -1 } | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#places = new Places(workspace);
    workspace.currentPoint = () => this.editor?.currentPoint ?? null;
    workspace.holdPlace = () => {
      const [{ editor }, path] = [this, workspace.location?.path];
      const isInScroll = editor !== undefined && editor !== this.#inTab?.deref();
      if (editor && path !== undefined) holdPlace(workspace, isInScroll ? 'scroll' : 'tab', path, editor);
      return isInScroll ? undefined : path;
    };
    this.ignoresWhitespace = new Persisted(`ignoresWhitespace:${workspace.key}`, false);
  }

  toggleWhitespace(): void {
    this.ignoresWhitespace.value = !this.ignoresWhitespace.value;
    announce(`Whitespace changes are ${this.ignoresWhitespace.value ? 'hidden' : 'shown'}.`);
  }

  jumpTo(place: MovePlace): void {
    this.#workspace.open({ ...place, preview: true, focus: true });
  }

  /** Returns what takes the editor away again. */
  mount(
    parent: HTMLElement,
    file: OpenFile,
    { split, blamed }: { split: boolean; blamed: boolean },
    extensions: Extension,
  ): (() => void) | undefined {
    const { path, comparison, diff } = file;
    if (!comparison) return undefined;
    const workspace = this.#workspace;
    let resting: ReturnType<typeof setTimeout> | undefined;
    const keepPlace = (): void => this.#places.set(path, editor.place);
    const onMove = (): void => {
      clearTimeout(resting);
      resting = setTimeout(keepPlace, RESTING_MS);
    };
    const editor = new DiffEditor({
      parent,
      comparison,
      split,
      blamed,
      extensions,
      paths: { base: diff?.file.oldPath ?? path, tip: path },
      place: takeHeldPlace(workspace, 'tab', path, comparison) ?? this.#places.get(path),
      onjump: (place) => this.jumpTo(place),
      onselect(cursor, selection) {
        workspace.cursor = cursor && { path, ...cursor };
        workspace.selection = selection && { path, ...selection };
        onMove();
      },
    });
    this.editor = editor;
    this.#inTab = new WeakRef(editor);
    const listeners = [on(parent, 'scroll', onMove, { capture: true }), on(window, 'pagehide', keepPlace)];
    // The editor that this one replaces took the focus with it.
    if (document.activeElement === document.body) editor.focus();
    return () => {
      for (const stopListening of listeners) stopListening();
      clearTimeout(resting);
      keepPlace();
      editor.destroy();
      this.editor = undefined;
      workspace.cursor = workspace.selection = null;
    };
  }

  /** Goes to a location in the file that is showing, once. */
  arrive(location: Location, editor: DiffEditor): void {
    if (location === this.#arrivedAt) return;
    this.#arrivedAt = location;
    const { path, line, endLine, column, endColumn, focus } = location;
    const side: Side =
      location.side ?? (this.#workspace.changedFile(path)?.status === 'deleted' ? 'base' : 'tip');
    if (focus) editor.focus();
    if (line !== undefined) editor.reveal({ side, line, endLine, column, endColumn });
    else if (this.#runningOn?.into === location) {
      editor.stepToChange(this.#runningOn.direction, -this.#runningOn.direction * Infinity);
    }
  }

  /** Past a file's last change, it runs on into the file that the list has next. */
  stepToChange(direction: 1 | -1): void {
    if (this.editor?.stepToChange(direction)) return;
    const from = this.#workspace.location?.path;
    // The command moves at once. Waiting for it would let a file that is already loaded arrive first.
    void commands.run(direction > 0 ? 'file.next' : 'file.previous');
    const into = this.#workspace.location;
    if (into?.path !== from) this.#runningOn = { into, direction };
  }
}
