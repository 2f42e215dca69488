import { client } from './client.ts';

const SAVE_EVERY_MS = 200;
/** Where a page leaves what the engine has not confirmed, since a reload can end it before a request is sent. */
const HANDOVER_KEY = 'assay.unconfirmedViewState';

let stored: Record<string, unknown> = {};
let unsaved: Record<string, true> = {};
const unconfirmed: Record<string, unknown> = {};
let saveTimer: ReturnType<typeof setTimeout> | undefined;

export function saveViewState(): void {
  clearTimeout(saveTimer);
  saveTimer = undefined;
  const keys = Object.keys(unsaved);
  unsaved = {};
  for (const key of keys) {
    const value = stored[key];
    client.app.saveViewState({ key, value }).then(
      () => unconfirmed[key] === value && Reflect.deleteProperty(unconfirmed, key),
      // What could not be saved goes out again with the next change, or on reconnecting.
      () => (unsaved[key] = true),
    );
  }
}

function change(key: string, value: unknown): void {
  stored[key] = unconfirmed[key] = value;
  unsaved[key] = true;
  // The first change is saved at once, and those that follow it closely are saved together.
  if (saveTimer !== undefined) return;
  saveViewState();
  saveTimer = setTimeout(saveViewState, SAVE_EVERY_MS);
}

/** Undefined in a browser that is set to let no site store data. */
function findTabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

export async function loadViewState(): Promise<void> {
  stored = await client.app.viewState();
  const storage = findTabStorage();
  const handedOver = JSON.parse(storage?.getItem(HANDOVER_KEY) ?? '{}') as Record<string, unknown>;
  storage?.removeItem(HANDOVER_KEY);
  for (const [key, value] of Object.entries(handedOver)) change(key, value);
  addEventListener('pagehide', () => {
    saveViewState();
    storage?.setItem(HANDOVER_KEY, JSON.stringify(unconfirmed));
  });
}

/** State that outlives the window: a width, a draft. It holds plain JSON, replaced whole; null forgets it. */
export class Persisted<T> {
  readonly #key: string;
  #value: T;

  constructor(key: string, fallback: T) {
    this.#key = key;
    this.#value = $state.raw((stored[key] as T | undefined) ?? fallback);
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    change(this.#key, value);
  }
}
