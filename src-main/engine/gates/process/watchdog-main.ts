// A process of its own. Its input closes however Assay ends, and it then clears up what Assay could not.
import { rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { endProcessTree } from './tree.ts';
import type { CleanupState } from './watchdog.ts';

let latest = '';
for await (const line of createInterface({ input: process.stdin })) latest = line;
if (latest !== '') {
  const { leader, folder } = JSON.parse(latest) as CleanupState;
  if (leader !== null) await endProcessTree(leader);
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}
