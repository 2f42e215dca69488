import { homedir, release } from 'node:os';
import { join } from 'node:path';
import type { Diagnosis, HealthCheck } from '#contract/doctor.ts';
import { installedVersion } from '../../platform/install/index.ts';
import { FailureLog } from '../../platform/log/index.ts';
import type { Models } from '../../models/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import type { SettingsFile } from '../../platform/settings/index.ts';
import { recentRootsIn } from '../../platform/store/index.ts';
import { checkAgents } from './agents.ts';
import { checkLeftovers } from './leftovers.ts';
import { checkPrograms } from './programs.ts';
import { checkProviders } from './providers.ts';
import { checkStoredData } from './stored-data.ts';

export interface Installation {
  env: NodeJS.ProcessEnv;
  home: string;
  settings: SettingsFile;
  models: Models;
  gitProgram: string;
  /** Looked in for leftover review state, as the recent repositories are. */
  dir: string | undefined;
  offline: boolean;
}

const RECENT_FAILURES = 5;

/** A provider's or a program's own words can quote an address with a password in it, or a key. */
async function safeToPaste(text: string, env: NodeJS.ProcessEnv): Promise<string> {
  const keys = Object.entries(env).flatMap(([name, value]) =>
    value && /KEY|TOKEN|SECRET|PASSWORD/i.test(name) ? value.trim() : [],
  );
  const bare = text.replace(/https?:\/\/\S*[^\s.,:)]/gi, (url) => URL.parse(url)?.origin ?? '');
  const masked = await maskSecrets(bare, keys);
  return homedir().length > 1 ? masked.replaceAll(homedir(), '~') : masked;
}

export async function diagnose({
  env,
  home,
  settings,
  models,
  gitProgram,
  dir,
  offline,
}: Installation): Promise<Diagnosis> {
  const folders = [...(dir ? [dir] : []), ...recentRootsIn(join(home, 'assay.db'))];
  const groups = await Promise.all([
    checkPrograms(gitProgram, env),
    checkStoredData(home, settings),
    checkProviders(models, offline),
    checkAgents(models, offline),
    checkLeftovers(folders, gitProgram),
  ]);
  const clean = async ({ hint, ...check }: HealthCheck): Promise<HealthCheck> => ({
    ...check,
    detail: await safeToPaste(check.detail, env),
    ...(hint && { hint: await safeToPaste(hint, env) }),
  });
  const { electron, node } = process.versions;
  return {
    assay: installedVersion(),
    system: `${process.platform} ${release()} ${process.arch}, ${electron ? `Electron ${electron}` : `Node ${node}`}`,
    checks: await Promise.all(groups.flat().map(clean)),
    recentFailures: await Promise.all(
      new FailureLog(home).recent(RECENT_FAILURES).map((entry) => safeToPaste(entry, env)),
    ),
  };
}
