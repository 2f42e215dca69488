import { MediaQuery, SvelteMap } from 'svelte/reactivity';
import { Persisted } from '../../client/index.ts';

export type PanelId = 'chat' | 'comments' | 'findings' | 'pull' | 'review' | 'search' | 'structure';

const narrowWindow = new MediaQuery('width < 1000px');
/** Too small for both side panes and a readable diff. */
const smallWindow = new MediaQuery('width < 1200px');
/** By workspace key, so that loading new work or a part does not shut the panel for a moment. */
const offeredPanels = new SvelteMap<string, PanelId>();

/** Which panes show, and how wide. Widths are in pixels, so that only the editor grows with the window. */
export class Layout {
  readonly filesWidth = new Persisted('layout.filesWidth', 280);
  readonly panelWidth = new Persisted('layout.panelWidth', 380);
  readonly #filesOpen = new Persisted('layout.filesOpen', true);
  readonly #chosenPanel = new Persisted<PanelId>('layout.panel', 'findings');
  /** False once the reviewer has shut the side panel, in any change, until they open it again. */
  readonly #mayOpenUnasked = new Persisted('layout.panelOpen', true);
  /** Whether the reviewer left the side panel open in this change. Null if they have not touched it. */
  readonly #panelChoice: Persisted<boolean | null>;
  readonly #workspaceKey: string;
  #panelOverlaid = $state(false);

  constructor(workspaceKey: string) {
    this.#workspaceKey = workspaceKey;
    this.#panelChoice = new Persisted<boolean | null>(`layout.panelOpen:${workspaceKey}`, null);
  }

  /** The side panel lies over the editor, and starts closed. */
  get narrow(): boolean {
    return narrowWindow.current;
  }

  /** In a small window, the side panel takes the place of the file list while it is open. */
  get filesOpen(): boolean {
    return this.#filesOpen.value && !this.#isPanelInTheWay;
  }

  set filesOpen(open: boolean) {
    if (open && this.#isPanelInTheWay) this.panelOpen = false;
    this.#filesOpen.value = open;
  }

  get panel(): PanelId {
    return this.#unaskedPanel ?? this.#chosenPanel.value;
  }

  get panelOpen(): boolean {
    if (this.narrow) return this.#panelOverlaid;
    return this.#panelChoice.value ?? this.#unaskedPanel !== undefined;
  }

  set panelOpen(open: boolean) {
    if (this.narrow) this.#panelOverlaid = open;
    else this.#panelChoice.value = this.#mayOpenUnasked.value = open;
  }

  get #isPanelInTheWay(): boolean {
    return smallWindow.current && !this.narrow && this.panelOpen;
  }

  get #unaskedPanel(): PanelId | undefined {
    const mayOpen = this.#panelChoice.value === null && this.#mayOpenUnasked.value && !smallWindow.current;
    return mayOpen ? offeredPanels.get(this.#workspaceKey) : undefined;
  }

  isShowing(panel: PanelId): boolean {
    return this.panelOpen && this.panel === panel;
  }

  showPanel(panel: PanelId): void {
    this.#chosenPanel.value = panel;
    this.panelOpen = true;
  }

  /** Says that a panel has something to read. It opens if there is room, and the reviewer has not chosen otherwise. */
  offerPanel(panel: PanelId): void {
    offeredPanels.set(this.#workspaceKey, panel);
  }
}
