import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { repoWith, type Files } from '../../support/repo.ts';

type Packages = [name: string, version: string][];

const lines = (packages: Packages, write: (name: string, version: string) => string) =>
  packages.map(([name, version]) => write(name, version)).join('');
const toml =
  (more = '') =>
  (packages: Packages) =>
    lines(packages, (name, version) => `[[package]]\nname = "${name}"\nversion = "${version}"\n${more}\n`);

const FORMATS: Record<string, (packages: Packages) => string> = {
  'package-lock.json': (packages) =>
    JSON.stringify(
      {
        lockfileVersion: 3,
        packages: Object.fromEntries(
          packages.map(([name, version]) => [`node_modules/${name}`, { version }]),
        ),
      },
      null,
      2,
    ),
  'pnpm-lock.yaml': (packages) =>
    `lockfileVersion: '9.0'\npackages:\n${lines(packages, (name, version) => `  ${name}@${version}:\n    resolution: {integrity: sha512-a}\n`)}`,
  'yarn.lock': (packages) =>
    `# yarn lockfile v1\n\n${lines(packages, (name, version) => `${name}@^${version}:\n  version "${version}"\n\n`)}`,
  'Cargo.lock': toml('source = "registry+https://crates.example/index"\n'),
  'uv.lock': (packages) =>
    `version = 1\n${toml('source = { registry = "https://index.example" }\n')(packages)}`,
  'poetry.lock': (packages) => `${toml()(packages)}[metadata]\nlock-version = "2.0"\n`,
  'go.sum': (packages) =>
    lines(packages, (name, version) => `${name} v${version} h1:a=\n${name} v${version}/go.mod h1:b=\n`),
  'Gemfile.lock': (packages) =>
    `GEM\n  remote: https://gems.example/\n  specs:\n${lines(packages, (name, version) => `    ${name} (${version})\n`)}\nDEPENDENCIES\n`,
  'composer.lock': (packages) =>
    JSON.stringify({ packages: packages.map(([name, version]) => ({ name, version })) }, null, 4),
};

async function open(base: Files, tip: Files) {
  const { client, openChange } = startApp();
  const changeId = (await openChange(repoWith({ base, tip }))).id;
  return { client, changeId, packagesOf: (path: string) => client.kinds.packages({ changeId, path }) };
}

const inEveryFormat = (packages: Packages, save = (text: string) => text) =>
  Object.fromEntries(Object.entries(FORMATS).map(([path, write]) => [path, save(write(packages))]));

test.each([
  ['as tools write them', (text: string) => text],
  [
    'with a byte order mark and Windows line endings',
    (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ],
])('a review lists the packages that lock files change, %s', async (_, save) => {
  const { client, changeId } = await open(
    inEveryFormat([
      ['gone', '1.0.0'],
      ['kept', '1.0.0'],
      ['raised', '1.2.3'],
    ]),
    inEveryFormat(
      [
        ['come', '0.1.0'],
        ['kept', '1.0.0'],
        ['raised', '2.0.0'],
      ],
      save,
    ),
  );
  const { files, dependencies } = await client.review.static({ changeId });
  expect(new Set(files.map(({ kind }) => kind))).toEqual(new Set(['lock']));
  expect(dependencies).toEqual(
    Object.keys(FORMATS)
      .sort()
      .flatMap((path) => {
        const v = path === 'go.sum' ? 'v' : '';
        return [
          { path, name: 'come', from: null, to: `${v}0.1.0` },
          { path, name: 'gone', from: `${v}1.0.0`, to: null },
          { path, name: 'raised', from: `${v}1.2.3`, to: `${v}2.0.0` },
        ];
      }),
  );
});

test('versions of one package are paired with their nearest, and large steps are marked', async () => {
  const lock = FORMATS['Cargo.lock'];
  const { packagesOf } = await open(
    {
      'Cargo.lock': lock([
        ['a', '1.0.9'],
        ['a', '2.0.1'],
        ['b', '0.9.0'],
        ['c', '10.0.0'],
      ]),
    },
    {
      'Cargo.lock': lock([
        ['a', '1.0.10'],
        ['a', '3.0.0'],
        ['b', '0.10.0'],
        ['c', '9.0.0'],
      ]),
    },
  );
  expect(await packagesOf('Cargo.lock')).toEqual({
    kind: 'packages',
    resourced: [],
    changes: [
      { name: 'a', from: '1.0.9', to: '1.0.10', step: null, isDowngrade: false },
      { name: 'a', from: '2.0.1', to: '3.0.0', step: 'major', isDowngrade: false },
      { name: 'b', from: '0.9.0', to: '0.10.0', step: 'unstable', isDowngrade: false },
      { name: 'c', from: '10.0.0', to: '9.0.0', step: 'major', isDowngrade: true },
    ],
  });
});

test('a package that keeps its version and changes its source is named', async () => {
  const lock = FORMATS['Cargo.lock']([['a', '1.0.0']]);
  const { packagesOf } = await open(
    { 'Cargo.lock': lock },
    { 'Cargo.lock': lock.replace('crates.example', 'other.example') },
  );
  expect(await packagesOf('Cargo.lock')).toEqual({ kind: 'packages', changes: [], resourced: ['a'] });
});

test('a lock file that cannot be read says why, and is never taken for an empty one', async () => {
  const good = inEveryFormat([['a', '1.0.0']]);
  const { client, changeId, packagesOf } = await open(
    { ...good, 'composer.lock': '{', 'flake.lock': '{}' },
    {
      'composer.lock': good['composer.lock'],
      'flake.lock': '{ }',
      'go.sum': 'a\n',
      'Cargo.lock': `<<<<<<< HEAD\n${good['Cargo.lock']}`,
      'clock.ts': 'f();\n',
    },
  );
  const reasons = await Promise.all(['composer.lock', 'flake.lock', 'go.sum', 'Cargo.lock'].map(packagesOf));
  expect(reasons.map((lock) => lock.kind === 'unreadable' && lock.reason)).toEqual([
    'The old version cannot be parsed: it is not valid JSON.',
    'Assay does not know the format of flake.lock.',
    'The new version cannot be parsed: line 1 is not a module, a version and a hash.',
    'The new version cannot be parsed: it has conflict markers.',
  ]);
  expect(await packagesOf('clock.ts')).toBeNull();
  expect((await client.review.static({ changeId })).dependencies).toEqual([]);
});
