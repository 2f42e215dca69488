// Fails if source files under the current folder import one another in a circle. Part of `npm run lint`.
// Knip's check ignores type-only imports, and eslint-plugin-import-x cannot follow an import into a Svelte file.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';

const SVELTE_SCRIPT = /^<script\b[^]*?^<\/script>/gm;

function readImports(file: string): string[] {
  const text = readFileSync(file, 'utf8');
  const code = file.endsWith('.svelte') ? (text.match(SVELTE_SCRIPT) ?? []).join('\n') : text;
  return ts.preProcessFile(code).importedFiles.flatMap(({ fileName }) => {
    if (fileName.startsWith('#contract/')) return join('src-main', fileName.slice(1));
    return fileName.startsWith('.') ? join(dirname(file), fileName) : [];
  });
}

const unvisited = new Set(globSync('src-*/**/*.{ts,svelte}').sort());

function visit(file: string, importers: string[]): void {
  if (importers.includes(file)) {
    console.error(`Import circle: ${[...importers.slice(importers.indexOf(file)), file].join(' → ')}`);
    process.exitCode = 1;
  } else if (unvisited.delete(file)) {
    for (const imported of new Set(readImports(file))) {
      // A recursive component imports itself.
      if (imported !== file) visit(imported, [...importers, file]);
    }
  }
}

for (const file of unvisited) visit(file, []);
