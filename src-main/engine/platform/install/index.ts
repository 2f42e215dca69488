import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

function findPackageRoot(from: string): string {
  if (existsSync(join(from, 'package.json')) || dirname(from) === from) return from;
  return findPackageRoot(dirname(from));
}

const packageRoot = findPackageRoot(import.meta.dirname);

/** A file that ships with Assay, such as `installedPath('resources', 'demo')`. */
export function installedPath(...segments: string[]): string {
  return join(packageRoot, ...segments);
}

/** A script to start as a process: its source when Node runs the source, otherwise its bundle. */
export function entryPath({ source, bundle }: { source: string; bundle: string }): string {
  return import.meta.url.endsWith('.ts')
    ? installedPath(source)
    : installedPath('out', 'main', `${bundle}.js`);
}

export function installedVersion(): string {
  return (JSON.parse(readFileSync(installedPath('package.json'), 'utf8')) as { version: string }).version;
}
