import { AssayError } from '#contract/errors.ts';
import { FailureLog } from '../engine/platform/log/index.ts';
import { assayHome, SettingsFile } from '../engine/platform/settings/index.ts';

type Closer = () => void | Promise<void>;

/** One process's engine. Its parts start on first use, so a short command pays only for what it touches. */
export class App {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly settings: SettingsFile;
  readonly log: FailureLog;
  readonly notices: string[] = [];
  readonly #closers: Closer[] = [];
  #closed = false;

  constructor(env: NodeJS.ProcessEnv = process.env) {
    this.env = env;
    this.home = assayHome(env);
    this.settings = new SettingsFile(this.home, (notice) => this.notices.push(notice));
    this.log = new FailureLog(this.home);
  }

  get closed(): boolean {
    return this.#closed;
  }

  onClose(closer: Closer): void {
    this.#closers.push(closer);
  }

  /** Closes parts in the reverse order of their start. One that fails does not stop the rest. */
  async close(): Promise<void> {
    const failures: unknown[] = [];
    for (let closer; (closer = this.#closers.pop());) {
      try {
        await closer();
      } catch (error) {
        failures.push(error);
      }
    }
    this.#closed = true;
    if (failures.length > 0) throw failures[0];
  }
}

/** Declares a part of the engine: one per app, made on first use and closed with the app. */
export function appPart<Part>(
  create: (app: App) => Part,
  close?: (part: Part) => void | Promise<void>,
): (app: App) => Part {
  const parts = new WeakMap<App, Part>();
  return (app) => {
    const existing = parts.get(app);
    if (existing !== undefined) return existing;
    // A request can outlast the app, and nothing would close what it started.
    if (app.closed) throw new AssayError('CANCELLED', 'Assay is stopping.', { hint: 'Start it again.' });
    const part = create(app);
    parts.set(app, part);
    if (close) app.onClose(() => close(part));
    return part;
  };
}
