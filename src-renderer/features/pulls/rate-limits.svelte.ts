import { client, connection } from '../../client/index.ts';
import { toast } from '../../ui/index.ts';

async function watch(signal: AbortSignal): Promise<void> {
  for await (const sentence of await client.pulls.waits(undefined, { signal })) toast(sentence);
}

/** Explains a long wait for a forge, for as long as the calling component is mounted. */
export function toastRateLimits(): void {
  $effect(() => {
    void connection.recoveries;
    const controller = new AbortController();
    // The call that is waiting reports its own failure.
    watch(controller.signal).catch(() => undefined);
    return () => controller.abort();
  });
}
