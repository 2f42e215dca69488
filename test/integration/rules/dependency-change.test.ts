import { expect, test } from 'vitest';
import { readLockFile } from '../../../src-main/engine/code/dependencies/index.ts';
import { changeOf } from '../../support/app.ts';
import { repoWith, type Files } from '../../support/repo.ts';
import { analyse } from '../../support/symbols.ts';

const USUAL = { version: '1.2.0', host: 'packages.test', hash: 'aaaa', git: '', script: false };
type Locked = typeof USUAL;

const archive = ({ host, version }: Locked) => `https://${host}/pad/-/pad-${version}.tgz`;

/** Each locks one package, `pad`. */
const LOCKS: Record<string, (locked: Locked) => string> = {
  'npm/package-lock.json': (one) =>
    JSON.stringify(
      {
        lockfileVersion: 3,
        packages: {
          '': { dependencies: { pad: '^1.0.0' } },
          'node_modules/pad': {
            version: one.version,
            resolved: one.git ? `git+${one.git}#abc` : archive(one),
            integrity: `sha512-${one.hash}`,
            hasInstallScript: one.script,
          },
        },
      },
      null,
      2,
    ),
  'pnpm/pnpm-lock.yaml': ({ version, host, hash, git }) =>
    `lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      pad:\n        specifier: ^1.0.0\n        version: ${version}\npackages:\n  pad@${version}:\n    resolution: {${git ? `repo: ${git}, commit: abc` : `integrity: sha512-${hash}${host === USUAL.host ? '' : `, tarball: https://${host}/a.tgz`}`}}\n`,
  'yarn/yarn.lock': (one) =>
    `# yarn lockfile v1\n\n\npad@^1.0.0, pad@^1.1.0:\n  version "${one.version}"\n  resolved "${one.git ? `${one.git}#abc` : archive(one)}"\n  integrity sha512-${one.hash}\n`,
  'berry/yarn.lock': ({ version, host, hash, git }) =>
    `__metadata:\n  version: 8\n  cacheKey: 10c0\n\n"pad@npm:^1.0.0":\n  version: ${version}\n  resolution: "pad@${git ? `${git}#commit=abc` : host === USUAL.host ? `npm:${version}` : `https://${host}/a.tgz`}"\n  checksum: 10c0/${hash}\n`,
  'cargo/Cargo.lock': ({ version, host, hash, git }) =>
    `version = 4\n[[package]]\nname = "pad"\nversion = "${version}"\nsource = "${git ? `git+${git}#abc` : `sparse+https://${host}/`}"\nchecksum = "${hash}"\n`,
  'uv/uv.lock': ({ version, host, hash, git }) =>
    `version = 1\n[[package]]\nname = "pad"\nversion = "${version}"\n${git ? `source = { git = "${git}#abc" }` : `source = { registry = "https://index.test/simple" }\nwheels = [{ url = "https://${host}/pad-${version}.whl", hash = "sha256:${hash}" }]`}\n`,
  'poetry/poetry.lock': ({ version, host, hash, git }) =>
    `[[package]]\nname = "Pad"\nversion = "${version}"\nfiles = [{ file = "pad-${version}.whl", hash = "sha256:${hash}" }]\n[package.source]\ntype = "${git ? 'git' : 'legacy'}"\nurl = "${git || `https://${host}/simple`}"\n[metadata]\nlock-version = "2.1"\n`,
  'bundler/Gemfile.lock': ({ version, host, hash, git }) =>
    `${git ? 'GIT' : 'GEM'}\n  remote: ${git || `https://${host}/`}\n  specs:\n    pad (${version})\n      other (>= 1)\n\nDEPENDENCIES\n  pad\n\nCHECKSUMS\n  pad (${version}) sha256=${hash}\n`,
  'composer/composer.lock': ({ version, host, hash, git, script }) =>
    JSON.stringify({
      packages: [
        {
          name: 'acme/pad',
          version,
          type: script ? 'composer-plugin' : 'library',
          source: { type: 'git', url: git || `https://${host}/acme/pad.git`, reference: hash },
          ...(git ? {} : { 'notification-url': 'https://index.test/downloads/' }),
        },
      ],
    }),
  'go/go.sum': ({ version, hash }) =>
    `example.com/pad v${version} h1:${hash}=\nexample.com/pad v${version}/go.mod h1:cccc=\n`,
};
const PATHS = Object.keys(LOCKS).sort();
const locks = (edit: Partial<Locked> = {}) =>
  Object.fromEntries(PATHS.map((path) => [path, LOCKS[path]({ ...USUAL, ...edit })]));

const found = async (base: Files, tip: Files) => (await analyse(base, tip)).findings('dependency-change');
const warnings = (paths: string[], words: string) =>
  paths.map((path) => ({
    severity: 'warning',
    path,
    line: expect.any(Number),
    title: expect.stringContaining(words),
  }));
const WITH_SOURCES = PATHS.filter((path) => path !== 'go/go.sum');

test('every format gives its package, whatever its line endings', async () => {
  const saved = Object.entries(locks()).map(([path, text]) => [
    path,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  const { tip } = await changeOf(repoWith({ base: {}, tip: Object.fromEntries(saved) }));
  for (const path of PATHS) {
    const lock = await readLockFile(tip, path);
    expect(lock, path).toMatchObject({
      kind: 'read',
      packages: [
        {
          name: expect.stringMatching(/pad$/),
          version: expect.stringMatching(/^v?1\.2\.0$/),
          source: { kind: 'download' },
        },
      ],
    });
    expect(JSON.stringify(lock), path).toContain('aaaa');
  }
});

test('an ordinary update, and a first lock file, are silent', async () => {
  expect(await found(locks(), locks({ version: '1.3.0', hash: 'bbbb' }))).toEqual([]);
  expect(await found({}, locks({ script: true }))).toEqual([]);
});

test('a new host is a warning, which shows no credentials', async () => {
  const findings = await found(locks(), locks({ host: 'me:hunter2@other.test' }));
  expect(findings).toMatchObject(warnings(WITH_SOURCES, 'now comes from a new host, `other.test'));
  expect(JSON.stringify(findings)).not.toContain('hunter2');
});

test('a new git source is a warning, and a new commit of a known one is not', async () => {
  const fromGit = { git: 'https://forge.test/someone/pad.git' };
  expect(await found(locks(), locks(fromGit))).toMatchObject(
    warnings(WITH_SOURCES, '`forge.test/someone/pad`'),
  );
  expect(await found(locks(fromGit), locks({ ...fromGit, hash: 'bbbb', version: '1.3.0' }))).toEqual([]);
});

test('a new hash at the same version is a warning', async () => {
  expect(await found(locks(), locks({ hash: 'bbbb' }))).toMatchObject(
    warnings(PATHS, 'a new hash at the same version'),
  );
});

test('a new install script is a warning', async () => {
  expect(await found(locks(), locks({ version: '1.3.0', script: true }))).toMatchObject(
    warnings(['composer/composer.lock', 'npm/package-lock.json'], 'now runs code when it is installed'),
  );
});

test('so is another package’s archive on the usual host', async () => {
  const path = 'npm/package-lock.json';
  const swapped = locks({ version: '1.3.0' })[path].replace('/pad/-/pad', '/bad/-/bad');
  expect(await found(locks(), { [path]: swapped })).toMatchObject(
    warnings([path], 'another package’s archive'),
  );
});

test('a lock file that cannot be parsed is said to be so', async () => {
  const broken = Object.fromEntries(PATHS.map((path) => [path, '{ "cut": [\n']));
  expect(await found(locks(), broken)).toMatchObject(
    PATHS.map((path) => ({ severity: 'warning', path, title: expect.stringContaining('cannot be parsed') })),
  );
});

/** Each asks for `pad` at `version` or a compatible later one, and for `extra` if it is named. */
function manifests(version: string, extra = '') {
  const npm = JSON.stringify(
    { dependencies: { pad: `^${version}`, ...(extra && { [extra]: '1' }) } },
    null,
    2,
  );
  return {
    'berry/package.json': npm,
    'bundler/Gemfile': `gem 'pad', '~> ${version.slice(0, 3)}'\n${extra && `gem '${extra}'\n`}if ENV['X']\n  gem 'rare${extra}'\nend\n`,
    'cargo/Cargo.toml': `[dependencies]\npad = "${version}"\n${extra && `${extra} = "1"\n`}`,
    'composer/composer.json': JSON.stringify({
      require: { php: '>=8', 'acme/pad': `^${version}`, ...(extra && { [`acme/${extra}`]: '1' }) },
    }),
    'go/go.mod': `require example.com/pad v${version.replace('1.0', '1.2')}\n${extra && `require example.com/${extra} v1.0.0\n`}`,
    'npm/package.json': npm,
    'pnpm/package.json': npm,
    'poetry/pyproject.toml': `[tool.poetry.dependencies]\npython = "^3.9"\npad = "^${version}"\n${extra && `${extra} = "*"\n`}`,
    'uv/pyproject.toml': `[project]\ndependencies = ["Pad[fast] >=${version}, <9", "old${extra}; python_version < '3'", ${extra && `"${extra}"`}]\n`,
    'yarn/package.json': npm,
  };
}
const MATCHING = { ...locks(), ...manifests('1.0.0') };
const stale = (words: string) =>
  Object.keys(manifests('')).map((path) => ({
    severity: 'warning',
    path,
    body: expect.stringContaining(words),
  }));

test('a manifest that its lock file no longer matches is a warning', async () => {
  expect(await found(MATCHING, manifests('2.0.0'))).toMatchObject(stale('and locked at'));
  expect(await found(MATCHING, manifests('1.0.0', 'extra'))).toMatchObject(
    stale('extra` is not locked. Run'),
  );
});

test('only pnpm minds a new range that the locked version still meets', async () => {
  expect(await found(MATCHING, { ...manifests('1.1.0'), 'go/go.mod': MATCHING['go/go.mod'] })).toMatchObject([
    { path: 'pnpm/package.json', line: 3 },
  ]);
});

test('another package manager’s leftover lock file need not match', async () => {
  const base = { ...MATCHING, 'yarn/package-lock.json': MATCHING['npm/package-lock.json'] };
  const tip = {
    'yarn/package.json': manifests('2.0.0')['yarn/package.json'],
    'yarn/yarn.lock': locks({ version: '2.0.0' })['yarn/yarn.lock'].replace('^1.0.0', '^2.0.0'),
  };
  expect(await found(base, tip)).toEqual([]);
});

test('a mismatch that the base had is not the change’s', async () => {
  expect(await found({ ...locks(), ...manifests('2.0.0') }, manifests('3.0.0'))).toEqual([]);
});

test('a workspace’s lock file covers its members, and no other folder', async () => {
  const wants = (name: string, dependencies: object) => JSON.stringify({ name, dependencies });
  const base = { 'yarn.lock': locks()['yarn/yarn.lock'], 'package.json': '{ "workspaces": ["packages/*"] }' };
  const tip = {
    'packages/a/package.json': wants('a', { pad: '^1.0.0', b: '1.0.0' }),
    'packages/b/package.json': wants('b', { extra: '1' }),
    'site/package.json': wants('site', { extra: '1' }),
  };
  expect(await found(base, tip)).toMatchObject([{ path: 'packages/b/package.json' }]);
});
