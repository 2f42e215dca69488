import type { Range } from '#contract/range.ts';
import { loadConfig, type ConfigOptions } from '../../src-main/engine/config/index.ts';
import { runGates, type GateOptions } from '../../src-main/engine/gates/index.ts';
import { changeOf } from './app.ts';
import { repoWith, type Files, type TestRepo } from './repo.ts';

/** The configuration for a branch that changes `base` by `tip`. */
export async function configOf(base: Files, tip: Files = { 'a.ts': 'a\n' }, options: ConfigOptions = {}) {
  return loadConfig(await changeOf(repoWith({ base, tip })), options);
}

/** JSON is YAML too. */
export const configFile = (config: object) => ({ '.framework/config.yaml': JSON.stringify(config) });

export const packageJson = (scripts: object, rest: object = {}) =>
  JSON.stringify({ name: 'shop', version: '1.0.0', scripts, ...rest });

export async function gatesOf(
  repo: TestRepo,
  { range, trustConfig, ...options }: Partial<GateOptions> & { range?: Range; trustConfig?: boolean } = {},
) {
  const change = await changeOf(repo, range);
  return runGates(change, await loadConfig(change, { trustConfig }), { run: true, ...options });
}

/** A package-lock.json with one package. */
export function npmLock(version: string, host = 'packages.example') {
  const resolved = `https://${host}/pad/-/pad-${version}.tgz`;
  const packages = { '': { name: 'shop' }, 'node_modules/pad': { version, resolved } };
  return JSON.stringify({ name: 'shop', lockfileVersion: 3, packages }, null, 2);
}
