import { COMMANDS, keysFor, type CommandId } from '#contract/commands.ts';
import { currentForge, settings } from '../client/index.ts';
import { toastProblem, type MenuAction } from '../ui/index.ts';

type Run = () => unknown;
export type Handler = Run | { run: Run; enabled: () => boolean };
type Handlers = Partial<Record<CommandId, Handler>>;

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];

class Commands {
  #registered = $state.raw<readonly Handlers[]>([]);
  /** The same list. While a component is torn down, state reads as it was before the update, without what was just added. */
  #latest: readonly Handlers[] = [];

  register(handlers: Handlers): () => void {
    this.#registered = this.#latest = [...this.#latest, handlers];
    return () => (this.#registered = this.#latest = this.#latest.filter((other) => other !== handlers));
  }

  /** Where several features handle a command, the one mounted last that is enabled gets it. */
  #find(id: CommandId): Run | undefined {
    for (const { [id]: handler } of this.#registered.toReversed()) {
      if (typeof handler === 'function') return handler;
      if (handler?.enabled()) return handler.run;
    }
    return undefined;
  }

  isEnabled(id: CommandId): boolean {
    return this.#find(id) !== undefined;
  }

  /** Does nothing where no handler is enabled. A failure is shown, not thrown. */
  async run(id: CommandId): Promise<void> {
    try {
      await this.#find(id)?.();
    } catch (error) {
      toastProblem(error);
    }
  }

  titleOf(id: CommandId): string {
    return COMMANDS[id].title.replace('pull request', currentForge.words.pull);
  }

  /** The first is the one to show. */
  keysOf(id: CommandId): readonly string[] {
    return keysFor(id, settings.current.keybindings);
  }

  menuAction(id: CommandId): MenuAction {
    const [keys] = this.keysOf(id);
    return { label: this.titleOf(id), keys, disabled: !this.isEnabled(id), run: () => this.run(id) };
  }
}

export const commands = new Commands();

/** Handles these commands for as long as the calling component is mounted. */
export function useCommands(handlers: Handlers): void {
  $effect(() => commands.register(handlers));
}
