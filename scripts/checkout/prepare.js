import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { build, isBuilt } from './build.js';
import { install, isInstalled } from './install.js';
import { inCheckout, printStatus } from './run.js';

const LOCK = inCheckout('.setup-lock');

function tryLock() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
  }
  try {
    process.kill(Number(readFileSync(LOCK, 'utf8')), 0);
  } catch (error) {
    if (error.code === 'ESRCH') rmSync(LOCK, { force: true });
  }
  return false;
}

/** Installs and builds whatever is missing or stale. A lock keeps two commands from doing so at once. */
export async function prepareCheckout() {
  if (isInstalled() && isBuilt()) return;
  for (let tries = 0; !tryLock(); tries += 1) {
    if (tries === 1) printStatus(`Waiting for another set-up to finish (its process id is in ${LOCK})…`);
    await sleep(250);
  }
  const unlock = () => rmSync(LOCK, { force: true });
  process.once('exit', unlock);
  if (!isInstalled()) install();
  if (!isBuilt()) build();
  process.off('exit', unlock);
  unlock();
}
