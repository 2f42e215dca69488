import type { Page, WebSocketRoute } from '@playwright/test';

/** Stands between the page and the engine. Call it before the page opens. */
export async function interceptSocket(page: Page) {
  const open = new Set<WebSocketRoute>();
  let isDown = false;
  let holding: { route: RegExp; calls: (() => void)[] } | undefined;

  let replies: (() => void)[] | undefined;

  await page.routeWebSocket(/\/rpc/, (socket) => {
    if (isDown) return socket.close();
    const engine = socket.connectToServer();
    open.add(socket).add(engine);
    engine.onMessage((message) => {
      if (replies) replies.push(() => socket.send(message));
      else socket.send(message);
    });
    socket.onMessage((message) => {
      if (holding?.route.test(String(message))) holding.calls.push(() => engine.send(message));
      else engine.send(message);
    });
  });

  return {
    async drop() {
      isDown = true;
      await Promise.all([...open].map((socket) => socket.close()));
      open.clear();
    },
    restore: () => void (isDown = false),
    /** Keeps the calls to a route, such as `chat/plan`, from the engine until `release`. */
    hold: (route: RegExp) => void (holding = { route, calls: [] }),
    /** Keeps all that the engine says from the page until `release`. */
    holdReplies: () => void (replies = []),
    release() {
      for (const send of [...(holding?.calls ?? []), ...(replies ?? [])]) send();
      holding = replies = undefined;
    },
  };
}
