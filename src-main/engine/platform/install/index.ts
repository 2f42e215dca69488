import { hash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findPackageRoot(from: string): string {
  if (existsSync(join(from, 'package.json')) || dirname(from) === from) return from;
  return findPackageRoot(dirname(from));
}

const packageRoot = findPackageRoot(import.meta.dirname);
const runsSource = import.meta.url.endsWith('.ts');

/** A file that ships with Assay, such as `installedPath('resources', 'demo')`. */
export function installedPath(...segments: string[]): string {
  return join(packageRoot, ...segments);
}

/** A script to start as a process: its source when Node runs the source, otherwise its bundle. */
export function entryPath({ source, bundle }: { source: string; bundle: string }): string {
  return runsSource ? installedPath(source) : installedPath('out', 'main', `${bundle}.js`);
}

function hashBundles(): string {
  // A chunk is named after its content, and an entry is not.
  const chunks = readdirSync(installedPath('out', 'main', 'chunks')).sort();
  const texts = ['package.json', 'out/main/parser.js'].map((path) =>
    readFileSync(installedPath(path), 'utf8'),
  );
  return hash('sha256', JSON.stringify([chunks, texts]));
}

// Read at once, since a process can outlive an upgrade of the files that it was started from.
const build = runsSource ? randomUUID() : hashBundles();

/** Differs whenever the engine's code does. Source may be edited at any time, so there each process has its own. */
export function installedBuild(): string {
  return build;
}

export function installedVersion(): string {
  return (JSON.parse(readFileSync(installedPath('package.json'), 'utf8')) as { version: string }).version;
}
