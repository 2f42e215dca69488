import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Both halves together. V8 would go on to 128 MB. */
const MAX_YOUNG_BYTES = 32 * 1024 * 1024;
/** How far past its live objects the heap may grow before they are counted again. V8 allows up to 300. */
const GROWTH_PERCENT = 20;
/** Below this, the extra collections cost much and save little. */
const LARGE_OLD_BYTES = 32 * 1024 * 1024;

function chooseFlags(): string {
  const spaces = getHeapSpaceStatistics();
  const bytesIn = (name: string): number =>
    spaces.find(({ space_name }) => space_name === name)?.space_size ?? 0;
  const factor = bytesIn('new_space') > MAX_YOUNG_BYTES / 2 ? 1 : 2;
  const percent = bytesIn('old_space') > LARGE_OLD_BYTES ? GROWTH_PERCENT : 0;
  return `--semi-space-growth-factor=${factor} --heap-growing-percent=${percent}`;
}

let isWatching = false;

/**
 * Has V8 collect garbage sooner, for the rest of this process. Its size limits can only be set on Node's command
 * line, which is not Assay's to write, but its rates of growth can be changed at any time. Short commands never get
 * this far, which matters because a changed flag makes V8 refuse its cached code.
 */
export function limitHeapGrowth(): void {
  // Electron sets up its V8 in its own way, and one that has frozen its flags aborts when one is changed.
  if (isWatching || process.versions.electron) return;
  isWatching = true;
  let current = '--semi-space-growth-factor=2 --heap-growing-percent=0';
  new PerformanceObserver(() => {
    const flags = chooseFlags();
    if (flags !== current) setFlagsFromString((current = flags));
  }).observe({ type: 'gc' });
}
