import { mapEventIterator, type ClientLink } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import { CONNECT_CHANNEL } from '#contract/bridge.ts';
import { AssayError } from '#contract/errors.ts';
import { desktop, launchParam } from './host.ts';

type Link = ClientLink<Record<never, never>>;

const RETRY_DELAYS_MS = [250, 500, 1000, 2000];
const SLOWEST_RETRY_MS = 4000;

const isStream = (result: unknown): result is AsyncIterator<unknown> =>
  typeof result === 'object' && result !== null && Symbol.asyncIterator in result;

/** The window's connection to the engine. A socket that drops is opened again for as long as the page lives. */
class Connection implements Link {
  lost = $state(false);
  /** Goes up each time the engine is found again. */
  recoveries = $state(0);
  #link: Link = desktop ? this.#openPort() : this.#openSocket(0);

  call: Link['call'] = async (path, input, options) => {
    const result = await this.#link.call(path, input, options).catch(this.#fail);
    return isStream(result)
      ? mapEventIterator(result, { value: (event) => Promise.resolve(event), error: this.#fail })
      : result;
  };

  readonly #fail = (cause: unknown): never => {
    if (!this.lost) throw cause;
    throw new AssayError('ENGINE_GONE', 'The connection to Assay was lost.', {
      hint: 'Check that `assay serve` is still running. If you started it again, open the address it printed.',
      cause,
    });
  };

  #openPort(): Link {
    const { port1, port2 } = new MessageChannel();
    window.postMessage(CONNECT_CHANNEL, '*', [port2]);
    port1.start();
    return new PortLink({ port: port1 });
  }

  #openSocket(attempt: number): Link {
    const websocket = new WebSocket(`/rpc?token=${encodeURIComponent(launchParam('token') ?? '')}`);
    let failures = attempt;
    websocket.addEventListener('open', () => {
      failures = 0;
      if (this.lost) this.recoveries += 1;
      this.lost = false;
    });
    websocket.addEventListener('close', () => {
      this.lost = true;
      const delayMs = RETRY_DELAYS_MS[failures] ?? SLOWEST_RETRY_MS;
      setTimeout(() => (this.#link = this.#openSocket(failures + 1)), delayMs);
    });
    return new SocketLink({ websocket });
  }
}

export const connection = new Connection();
