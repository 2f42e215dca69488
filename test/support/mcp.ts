import { onTestFinished } from 'vitest';
import { openMcp } from './mcp-client.ts';

/** As `openMcp`, and closed when the test ends. */
export async function connectMcp(...args: Parameters<typeof openMcp>) {
  const connection = await openMcp(...args);
  onTestFinished(() => connection.client.close());
  return connection;
}
