import { existsSync } from 'node:fs';
import { inCheckout, runScript, printStatus } from './run.js';

const DOWNLOAD_TIMEOUT_MS = 180_000;

/** The npm package comes without the program. If it cannot be had, `assay` says so and uses the browser. */
export function fetchElectron() {
  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!hasScreen || existsSync(inCheckout('node_modules/electron/path.txt'))) return;
  printStatus('Downloading Electron…');
  runScript(inCheckout('node_modules/electron/install.js'), [], { timeout: DOWNLOAD_TIMEOUT_MS });
}
