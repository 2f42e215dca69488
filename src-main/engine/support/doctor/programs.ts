import { tmpdir } from 'node:os';
import type { HealthCheck } from '#contract/doctor.ts';
import { Git } from '../../git/index.ts';
import { systemKeychain } from '../../platform/settings/index.ts';
import { sqliteVersion } from '../../platform/store/index.ts';
import { findFailingGrammars } from '../../code/symbols/index.ts';
import { check, failed, ok, REINSTALL, warning, type Outcome } from './check.ts';

/** The first with `merge-tree --write-tree`. */
const GIT_NEEDED = { major: 2, minor: 38 };

async function checkGit(program: string): Promise<Outcome> {
  const printed = await new Git(program, tmpdir()).text(['version']);
  const [version, major, minor] = /(\d+)\.(\d+)\S*/.exec(printed) ?? [];
  if (!version) return failed('The program does not answer as git does.', 'Check ASSAY_GIT and gitPath.');
  if ((Number(major) - GIT_NEEDED.major || Number(minor) - GIT_NEEDED.minor) >= 0) return ok(version);
  return warning(
    `${version} cannot compare branches or follow a rebase.`,
    `Update git to ${GIT_NEEDED.major}.${GIT_NEEDED.minor} or later.`,
  );
}

async function checkParsers(): Promise<Outcome> {
  const failures = await findFailingGrammars();
  const [first] = failures;
  if (!first) return ok('Every grammar loads.');
  return failed(`${failures.map(({ language }) => language).join(', ')}: ${first.reason}.`, REINSTALL);
}

function checkLibgit2(): Promise<Outcome> {
  return import('es-git').then(
    () => ok('Loads.'),
    () => warning('Does not load, so files are read through git, more slowly.', REINSTALL),
  );
}

function checkWatcher(): Promise<Outcome> {
  return import('@parcel/watcher').then(
    () => ok('Loads.'),
    () => warning('Does not load, so changes on disk are noticed a few seconds later.', REINSTALL),
  );
}

async function checkKeychain(env: NodeJS.ProcessEnv): Promise<Outcome> {
  const system = systemKeychain(env);
  if (!system) return ok('Switched off by ASSAY_KEYCHAIN.');
  return system.get('doctor').then(
    () => ok('Answers.'),
    () =>
      warning(
        'There is none, or it is locked, so a typed key lasts until Assay exits.',
        'Give keys in the environment, or set a key command in Settings.',
      ),
  );
}

/** Git, and each native module. */
export function checkPrograms(gitProgram: string, env: NodeJS.ProcessEnv): Promise<HealthCheck[]> {
  return Promise.all([
    check('git', () => checkGit(gitProgram)),
    check('SQLite', () => ok(sqliteVersion())),
    check('libgit2', checkLibgit2),
    check('File watcher', checkWatcher),
    check('Parsers', checkParsers),
    check('Keychain', () => checkKeychain(env)),
  ]);
}
