import { parse as parseToml } from 'smol-toml';
import type { Snapshot } from '../../change/index.ts';
import { directives } from '../languages/go/go-mod.ts';
import { nameOf } from '../languages/index.ts';
import { asObject, stringsIn, type Json } from '../languages/typescript/project-json.ts';
import { normalisePythonName } from './lock.ts';

export interface Dependency {
  /** As a lock file has it. */
  name: string;
  /** As written. Empty where any version will do, or where the package is not taken from a registry. */
  range: string;
  /** A lock file may rightly lack it: a peer, or one for another platform. */
  mayBeUnlocked?: boolean;
  /** The name that code uses, where the manifest gives it another. */
  alias?: string;
}

export interface Manifest {
  name: string | undefined;
  dependencies: Dependency[];
  /** Names whose version it sets for the whole workspace, whatever range is asked for. */
  overridden: string[];
  /** Patterns of the folders that share its lock file. Only for npm. */
  workspaces?: string[];
}

const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const entriesOf = (value: unknown): [string, unknown][] => Object.entries(asObject(value));
const valuesOf = (value: unknown): Json[] => Object.values(asObject(value)).map(asObject);

function readRanges(table: unknown, mayBeUnlocked = false): Dependency[] {
  return entriesOf(table).map(([name, range]) => ({ name, range: asText(range) ?? '', mayBeUnlocked }));
}

function readPackageJson(content: string): Manifest {
  const json = asObject(JSON.parse(content));
  const { devDependencies, dependencies, optionalDependencies, peerDependencies } = json;
  const optional = asObject(optionalDependencies);
  const required = { ...asObject(devDependencies), ...asObject(dependencies), ...optional };
  const overrides = [json.overrides, json.resolutions, asObject(json.pnpm).overrides].flatMap(entriesOf);
  return {
    name: asText(json.name),
    dependencies: [
      ...readRanges(required).map((one) => ({ ...one, mayBeUnlocked: Object.hasOwn(optional, one.name) })),
      ...readRanges(peerDependencies, true).map((one) => ({ ...one, range: '' })),
    ],
    overridden: overrides.map(([key]) => /((?:@[\w.-]+\/)?[\w.-]+)(@[^/]*)?$/.exec(key)?.[1] ?? key),
    workspaces: stringsIn(asObject(json.workspaces).packages ?? json.workspaces),
  };
}

function readComposerJson(content: string): Manifest {
  const json = asObject(JSON.parse(content));
  return {
    name: asText(json.name),
    // A name without a vendor is PHP itself, or an extension.
    dependencies: [...readRanges(json.require), ...readRanges(json['require-dev'])]
      .filter(({ name }) => name.includes('/'))
      .map((one) => ({ ...one, name: one.name.toLowerCase() })),
    overridden: [json.replace, json.provide].flatMap(entriesOf).map(([name]) => name),
  };
}

function readCargoToml(content: string): Manifest {
  const toml = parseToml(content);
  const read = (table: unknown, mayBeUnlocked: boolean): Dependency[] =>
    entriesOf(table).map(([key, spec]) => {
      const { package: name, version, workspace } = asObject(spec);
      // The workspace may give it another name.
      const range = asText(spec) ?? asText(version) ?? '';
      return {
        name: asText(name) ?? key,
        alias: key,
        range,
        mayBeUnlocked: mayBeUnlocked || workspace === true,
      };
    });
  const tables = [toml, ...valuesOf(toml.target)]
    .flatMap(entriesOf)
    .filter(([key]) => /^((dev|build)[-_])?dependencies$/.test(key));
  return {
    name: asText(asObject(toml.package).name),
    dependencies: [
      ...tables.flatMap(([, table]) => read(table, false)),
      ...read(asObject(toml.workspace).dependencies, true),
    ],
    overridden: [],
  };
}

function readGoMod(content: string): Manifest {
  return {
    name: directives(content, 'module')[0]?.[0],
    dependencies: directives(content, 'require').map(([name = '', range = '']) => ({ name, range })),
    overridden: directives(content, 'replace').map(([name = '']) => name),
  };
}

/** `name[extra] >=1, <2 ; marker`. */
function readRequirement(requirement: string): Dependency[] {
  const [, name, range = '', marker] =
    /^\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*([^;]*)(;)?/.exec(requirement) ?? [];
  if (!name) return [];
  const plain = range.startsWith('@') ? '' : range.replace(/[()]/g, '').trim();
  return [{ name: normalisePythonName(name), range: marker ? '' : plain, mayBeUnlocked: !!marker }];
}

function readPoetryTable(table: unknown): Dependency[] {
  return entriesOf(table)
    .filter(([name]) => name !== 'python')
    .map(([name, spec]) => {
      const { version, python, markers, platform } = asObject(spec);
      const mayBeUnlocked = Array.isArray(spec) || !!(python ?? markers ?? platform);
      return {
        name: normalisePythonName(name),
        range: mayBeUnlocked ? '' : (asText(spec) ?? asText(version) ?? ''),
        mayBeUnlocked,
      };
    });
}

/** Every list of requirements below a key that names one, such as a build's or a tool's environment's. */
function findOtherRequirements(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(findOtherRequirements);
  return entriesOf(value).flatMap(([key, inner]) =>
    /dependenc|requires|^deps$|extras/.test(key)
      ? [...stringsIn(inner), ...Object.keys(asObject(inner))]
      : findOtherRequirements(inner),
  );
}

function readPyproject(content: string): Manifest {
  const toml = parseToml(content);
  const [project, { poetry, uv }] = [asObject(toml.project), asObject(toml.tool)];
  const { name, dependencies, group, 'dev-dependencies': development } = asObject(poetry);
  const lists = [
    project.dependencies,
    asObject(uv)['dev-dependencies'],
    ...[project['optional-dependencies'], toml['dependency-groups']]
      .flatMap(entriesOf)
      .map(([, list]) => list),
  ];
  const own = asText(project.name) ?? asText(name);
  return {
    name: own && normalisePythonName(own),
    dependencies: [
      ...lists.flat().flatMap((item) => readRequirement(asText(item) ?? '')),
      ...[dependencies, development, ...valuesOf(group).map((one) => one.dependencies)].flatMap(
        readPoetryTable,
      ),
      ...findOtherRequirements(toml)
        .flatMap(readRequirement)
        .map((one) => ({ name: one.name, range: '', mayBeUnlocked: true })),
    ],
    overridden: [],
  };
}

/** A Gemfile is a program, so only a line that no condition governs is taken at its word. */
function readGemfile(content: string): Manifest {
  const dependencies: Dependency[] = [];
  const blocks: { indent: number; isCertain: boolean }[] = [];
  for (const line of content.split('\n').map((one) => one.replace(/(^|\s)#.*/, ''))) {
    const indent = line.search(/\S/);
    if (indent === -1) continue;
    while ((blocks.at(-1)?.indent ?? -1) >= indent) blocks.pop();
    const [, name, rest = ''] = /^\s*gem[ (]+["']([\w.-]+)["'](.*)/.exec(line) ?? [];
    if (name) {
      const ranges = /^(?:\s*,\s*["'][^"']*["'])*/.exec(rest)?.[0].match(/(?<=["'])[^"',]*\d[^"',]*/g) ?? [];
      const mayBeUnlocked =
        /\b(if|unless|platforms?|install_if)\b/.test(rest) || blocks.some(({ isCertain }) => !isCertain);
      dependencies.push({ name, range: mayBeUnlocked ? '' : ranges.join(','), mayBeUnlocked });
    }
    blocks.push({ indent, isCertain: /^\s*(group|source)\b/.test(line) });
  }
  return { name: undefined, dependencies, overridden: ['bundler'] };
}

/** Python's other lists of packages. Any word that could be a requirement counts as one. */
function readPythonList(content: string): Manifest {
  const words =
    content.replace(/(^|\s)#(?!egg).*/g, '').match(/(?<=^[\s-]*|["'=/] ?)[A-Za-z][\w.-]*/gm) ?? [];
  const dependencies = words.map((word) => ({
    name: normalisePythonName(word.replace(/\.git$/, '')),
    range: '',
    mayBeUnlocked: true,
  }));
  return { name: undefined, dependencies, overridden: [] };
}

export const PYTHON_LIST =
  /(^|\/)([\w.-]*(requirements|reqs|constraints)[\w.-]*\.(txt|in|pip)|requirements\/.*\.(txt|in|pip)|setup\.(py|cfg)|Pipfile|tox\.(ini|toml)|noxfile\.py|(environment|conda)[\w.-]*\.ya?ml|pixi\.toml)$/;

const READERS = new Map([
  ['package.json', readPackageJson],
  ['composer.json', readComposerJson],
  ['Cargo.toml', readCargoToml],
  ['go.mod', readGoMod],
  ['pyproject.toml', readPyproject],
  ['Gemfile', readGemfile],
]);

/** Null where the snapshot has no such file, it is no manifest, or it does not parse. */
export async function readManifest(snapshot: Snapshot, path: string): Promise<Manifest | null> {
  const read = READERS.get(nameOf(path)) ?? (PYTHON_LIST.test(path) ? readPythonList : undefined);
  const content = read && (await snapshot.readText(path));
  try {
    return typeof content === 'string' ? (read?.(content) ?? null) : null;
  } catch {
    // The syntax-error rule reports it.
    return null;
  }
}
