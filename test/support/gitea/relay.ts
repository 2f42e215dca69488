import { once } from 'node:events';
import { createServer, request as send, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { Interruption, Mishap } from '../forges/driver.ts';

/** Passes requests on to a server's socket unchanged, unless a test asks for one to be interrupted. */
export async function startRelay(socketPath: string) {
  const interruptions: (Interruption & { line: RegExp })[] = [];
  const calls: string[] = [];

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { method, url: path, headers } = request;
    const line = `${method} ${path.replace(/\?.*/, '')}`;
    calls.push(line);
    const at = interruptions.findIndex((one) => one.line.test(line));
    const [interruption] = at < 0 ? [] : interruptions.splice(at, 1);
    const suffer = (mishap: Mishap) => {
      if (mishap === 'drop') response.destroy();
      else if (mishap) response.writeHead(mishap.status, mishap.headers).end();
      return mishap !== undefined;
    };
    if (suffer(await interruption?.before?.())) return;
    const onward = request.pipe(send({ socketPath, method, path, headers, agent: false }));
    const [answer] = (await once(onward, 'response')) as [IncomingMessage];
    const body = await buffer(answer);
    if (!suffer(await interruption?.after?.()))
      response.writeHead(answer.statusCode, answer.headers).end(body);
  }

  const server = createServer(
    (request, response) => void handle(request, response).catch(() => response.destroy()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    /** Applies to the next request whose method and path match, once. */
    onNext: (line: RegExp, interruption: Interruption) => void interruptions.push({ line, ...interruption }),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
