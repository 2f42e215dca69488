import { accessSync, constants, existsSync, readdirSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import type { HealthCheck } from '#contract/doctor.ts';
import type { SettingsFile } from '../../platform/settings/index.ts';
import { inspectDatabase, STORE_FORMAT, storePath } from '../../platform/store/index.ts';
import { check, failed, ok, warning, type Outcome } from './check.ts';

const MEGABYTE = 1024 * 1024;
const LOW_SPACE_BYTES = 200 * MEGABYTE;
const MOVE_HOME = 'Check the folder’s permissions, or set ASSAY_HOME to another folder.';
const NOT_MADE = 'Not made yet.';

function checkFolder(home: string): Outcome {
  if (!existsSync(home)) return ok(`${home} is not made yet.`);
  accessSync(home, constants.W_OK);
  const { bavail, bsize } = statfsSync(home);
  if (bavail * bsize >= LOW_SPACE_BYTES) return ok(home);
  const free = Math.floor((bavail * bsize) / MEGABYTE);
  return warning(`${home} has only ${free} MB free.`, 'Free some space. cache.db can be deleted.');
}

function checkStore(home: string): Outcome {
  const state = inspectDatabase(storePath(home));
  if (state.kind === 'damaged')
    return failed(
      'Damaged.',
      'Start Assay. Once it meets the damage, it sets the file aside and keeps what can be read.',
    );
  if (state.kind === 'sound' && state.format > STORE_FORMAT)
    return failed(`Format ${state.format} is from a newer Assay.`, 'Update Assay.');
  const setAside = existsSync(home)
    ? readdirSync(home).filter((name) => /^assay\.db\.damaged-\d+$/.test(name))
    : [];
  if (setAside.length > 0) {
    return warning(
      `An earlier one was damaged, and is kept as ${setAside.join(', ')}.`,
      'The `.recover` command of sqlite3 can salvage it. Delete it when you no longer need it.',
    );
  }
  return ok(state.kind === 'sound' ? `Sound, format ${state.format}.` : NOT_MADE);
}

function checkCache(home: string): Outcome {
  const { kind } = inspectDatabase(join(home, 'cache.db'));
  if (kind === 'damaged') return warning('Damaged.', 'Assay rebuilds it, or you can delete it.');
  return ok(kind === 'sound' ? 'Sound.' : NOT_MADE);
}

export function checkStoredData(home: string, settings: SettingsFile): Promise<HealthCheck[]> {
  return Promise.all([
    check('Data folder', () => checkFolder(home), MOVE_HOME),
    check('settings.json', () => (settings.read(), ok(existsSync(settings.path) ? 'Valid.' : NOT_MADE))),
    check('assay.db', () => checkStore(home), MOVE_HOME),
    check('cache.db', () => checkCache(home), MOVE_HOME),
  ]);
}
