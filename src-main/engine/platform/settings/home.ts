import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** The folder that holds `settings.json`, `assay.db` and `cache.db`. */
export function assayHome(env: NodeJS.ProcessEnv): string {
  return env.ASSAY_HOME ? resolve(env.ASSAY_HOME) : envPaths('assay', { suffix: '' }).data;
}
