import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import { quoted } from '../process/shell.ts';
import {
  parsedOrNull,
  stringsIn,
  valueAt,
  type GateKind,
  type Project,
  type ProjectFiles,
  type ProjectGate,
  type Script,
} from './project.ts';

type Manager = 'npm' | 'pnpm' | 'yarn';

interface Package {
  folder: string;
  manifest: unknown;
}

interface NamedScript extends Script {
  name: string;
}

const SCRIPT_NAMES: Record<GateKind, string[]> = {
  test: ['test', 'test:unit'],
  lint: ['lint'],
  types: ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'lint:types', 'tsc'],
};
/** What `npm init` writes. */
const PLACEHOLDER = /no test specified/;

async function packageAt(files: ProjectFiles, folder: string): Promise<Package> {
  return { folder, manifest: parsedOrNull(JSON.parse, await files.read(posix.join(folder, 'package.json'))) };
}

function managerOf(files: ProjectFiles, { manifest }: Package): Manager {
  const named = /^(npm|pnpm|yarn)@/.exec(String(valueAt(manifest, 'packageManager')))?.[1];
  if (named) return named as Manager;
  if (files.has('pnpm-lock.yaml', 'pnpm-workspace.yaml')) return 'pnpm';
  return files.has('yarn.lock') ? 'yarn' : 'npm';
}

async function membersOf(files: ProjectFiles, { manifest }: Package): Promise<Package[]> {
  const patterns = [
    valueAt(manifest, 'workspaces'),
    valueAt(manifest, 'workspaces', 'packages'),
    valueAt(parsedOrNull(parseYaml, await files.read('pnpm-workspace.yaml')), 'packages'),
  ].flatMap(stringsIn);
  const manifests = (negated: boolean): string[] =>
    patterns
      .filter((pattern) => pattern.startsWith('!') === negated)
      .map((pattern) => posix.join(pattern.replace(/^!/, ''), 'package.json'));
  const isMember = picomatch(manifests(false), { ignore: [...manifests(true), '**/node_modules/**'] });
  const paths = files.paths.filter((path) => path.endsWith('/package.json') && isMember(path));
  return Promise.all(paths.map((path) => packageAt(files, posix.dirname(path))));
}

function scriptOf({ folder, manifest }: Package, kind: GateKind): NamedScript[] {
  for (const name of SCRIPT_NAMES[kind]) {
    const [before, text] = [`pre${name}`, name].map((key) => valueAt(manifest, 'scripts', key));
    if (typeof text !== 'string' || text.trim() === '' || PLACEHOLDER.test(text)) continue;
    return [{ folder, name, text: stringsIn([before, text]).join(' && ') }];
  }
  return [];
}

function inMembers(manager: Manager, scripts: NamedScript[]): string {
  const commands = scripts.map(({ folder, name }) => {
    if (manager === 'npm') return `npm run ${name} --workspaces --if-present`;
    // Yarn 1 has no way to pass over the members that lack a script.
    return manager === 'pnpm' ? `pnpm --recursive run ${name}` : `yarn --cwd ${quoted(folder)} run ${name}`;
  });
  return [...new Set(commands)].join(' && ');
}

function installCommand(files: ProjectFiles, manager: Manager): string {
  if (manager === 'npm') {
    return `npm ${files.has('package-lock.json', 'npm-shrinkwrap.json') ? 'ci' : 'install'} --no-audit --no-fund`;
  }
  if (!files.has('pnpm-lock.yaml', 'yarn.lock')) return `${manager} install`;
  return `${manager} install ${manager === 'yarn' && files.has('.yarnrc.yml') ? '--immutable' : '--frozen-lockfile'}`;
}

function dependenciesOf({ manifest }: Package): string[] {
  return ['dependencies', 'devDependencies'].flatMap((key) => Object.keys(valueAt(manifest, key) ?? {}));
}

/** The root's script covers a whole workspace. Without one, each member's own is run. */
export async function detectNode(files: ProjectFiles): Promise<Project | null> {
  if (!files.has('package.json')) return null;
  const root = await packageAt(files, '');
  const manager = managerOf(files, root);
  const members = await membersOf(files, root);
  const probe = `${manager} --version`;
  // With references, a plain `tsc` checks nothing and passes.
  const compiles =
    dependenciesOf(root).includes('typescript') &&
    files.has('tsconfig.json') &&
    !(await files.read('tsconfig.json')).includes('"references"');

  const gates = (['test', 'lint', 'types'] as const).flatMap((kind): ProjectGate[] => {
    const [own] = scriptOf(root, kind);
    if (own) return [{ kind, command: `${manager} run ${own.name}`, probe, scripts: [own] }];
    const scripts = members.flatMap((member) => scriptOf(member, kind));
    if (scripts.length > 0) return [{ kind, command: inMembers(manager, scripts), probe, scripts }];
    const tsc = manager === 'yarn' ? 'yarn tsc' : 'tsc';
    return kind === 'types' && compiles
      ? [{ kind, command: `${tsc} --noEmit`, probe: `${tsc} --version` }]
      : [];
  });
  if (![root, ...members].some((member) => dependenciesOf(member).length > 0)) return { gates, setup: [] };
  return {
    gates,
    setup: [installCommand(files, manager)],
    installedAt: ['node_modules', '.pnp.cjs'],
    members: members.map(({ folder }) => folder),
  };
}
