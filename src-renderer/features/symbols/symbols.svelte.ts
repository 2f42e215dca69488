import { createContext } from 'svelte';
import type { Side } from '#contract/change.ts';
import type { DefinitionLink } from '#contract/finding.ts';
import type { Definition, Place, References } from '#contract/symbols.ts';
import { client, Resource } from '../../client/index.ts';
import { toast } from '../../ui/index.ts';
import { getWorkspace, type Cursor } from '../workspace/index.ts';
import { Indexing } from './indexing.svelte.ts';

export type SymbolsView = 'changes' | 'outline' | 'references';

function describeLoss(was: DefinitionLink, now: DefinitionLink | undefined): string {
  if (!now) return `The change removes ${was.name}. This is its old definition.`;
  return now.name === was.name
    ? `${was.name} is defined here, but that use no longer reaches it.`
    : `The change renames ${was.name} to ${now.name}.`;
}

/** Moving about by symbol: what the editor, the pickers and the side panel share. */
export class Symbols {
  readonly indexing: Indexing;
  readonly references: Resource<References & { side: Side }>;
  view = $state<SymbolsView>('outline');
  /** Set while the reader has to choose among several definitions. */
  candidates = $state.raw<{ side: Side; definitions: Definition[] } | null>(null);
  readonly #workspace = getWorkspace();
  #referencesOf = $state.raw<Cursor>();

  /** Made while a component is being set up. */
  constructor() {
    this.indexing = new Indexing(this.#workspace.snapshot());
    if (this.#workspace.change) this.view = 'changes';
    this.references = new Resource((signal) => {
      const cursor = this.#referencesOf;
      if (!cursor) return null;
      const found = client.symbols.references(this.positionOf(cursor), { signal });
      return found.then((references) => ({ ...references, side: cursor.side }));
    });
  }

  /** A place in the editor, as the engine names it: a renamed file has its old path on the base. */
  positionOf({ path, side, line, column }: Cursor): Parameters<typeof client.symbols.hover>[0] {
    const oldPath = side === 'base' ? this.#workspace.changedFile(path)?.oldPath : undefined;
    return { at: this.#workspace.snapshot(side), path: oldPath ?? path, line, column };
  }

  open({ path, line, column }: Place, side: Side, focus: boolean): void {
    this.#workspace.open({ path, side, line, column, focus, preview: true });
  }

  show(view: SymbolsView): void {
    this.view = view;
    this.#workspace.layout.showPanel('structure');
  }

  findReferences(cursor: Cursor): void {
    this.#referencesOf = { ...cursor };
    this.show('references');
  }

  /** On a definition itself, there is nowhere to go, so it lists the references. */
  async goToDefinition(cursor: Cursor): Promise<void> {
    const { location } = this.#workspace;
    const position = this.positionOf(cursor);
    const definitions = await client.symbols.definition(position);
    const isResolved = definitions.some(({ resolution }) => resolution === 'resolved');
    const [was, now] = isResolved ? [] : await this.#findLostDefinition(cursor);
    if (this.#workspace.location !== location) return;
    if (was) {
      const shown = now ?? was;
      this.open(shown, shown.side, true);
      return toast(describeLoss(was, now));
    }

    const [only] = definitions;
    if (!only)
      return toast('No definition found. The name may be a local, or come from outside this repository.');
    if (definitions.length > 1) {
      this.candidates = { side: cursor.side, definitions };
      return;
    }
    const { path, line, column, name } = only.symbol;
    const isOnName = position.column >= column && position.column <= column + name.length;
    if (path === position.path && line === position.line && isOnName) return this.findReferences(cursor);
    this.open(only.symbol, cursor.side, true);
    if (only.resolution === 'name-only') toast(`Name-only match: this may be a different ${name}.`);
  }

  async #findLostDefinition({ side, ...place }: Cursor): Promise<DefinitionLink[]> {
    const { change } = this.#workspace;
    return change && side === 'tip' ? client.symbols.lostDefinition({ changeId: change.id, ...place }) : [];
  }
}

export const [getSymbols, setSymbols] = createContext<Symbols>();
