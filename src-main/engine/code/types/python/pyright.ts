import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { CheckContext, CheckerError } from '../checker.ts';
import { NotChecked, tooMuchMemory } from '../limits.ts';
import type { SourceCopy } from '../source-copy.ts';
import { findImportRoots, findSitePackages } from './environment.ts';

interface Diagnostic {
  file: string;
  severity: string;
  message: string;
  range?: { start: { line: number; character: number } };
  /** Left out for a syntax error. */
  rule?: string;
}

const MISSING_NAME =
  /^(?:"(\w+)" is (?:not defined|unknown import symbol|not a known attribute of module)|Cannot access attribute "(\w+)")/;

const findInPyright = (path: string): string =>
  join(dirname(createRequire(import.meta.url).resolve('pyright/package.json')), path);

/** Leaves out Pyright's stubs for other libraries, which may be for another version than the project uses. */
async function linkStandardLibrary({ outer }: SourceCopy): Promise<void> {
  const typeshed = join(outer, 'typeshed');
  if (existsSync(typeshed)) return;
  await mkdir(join(typeshed, 'stubs'), { recursive: true });
  await symlink(findInPyright('dist/typeshed-fallback/stdlib'), join(typeshed, 'stdlib'), 'junction');
}

/** The branch's own configuration is never copied. Pyright gets this one, which names no interpreter. */
async function writeConfig({ change }: CheckContext, copy: SourceCopy, paths: string[]): Promise<string> {
  await linkStandardLibrary(copy);
  const config = {
    include: paths,
    exclude: [],
    extraPaths: [...findImportRoots(copy.paths), ...(await findSitePackages(change))],
    typeshedPath: '../typeshed',
    pythonVersion: '3.14',
    pythonPlatform: 'All',
    typeCheckingMode: 'basic',
  };
  const file = copy.absolute('pyrightconfig.json');
  await writeFile(file, JSON.stringify(config));
  return file;
}

function toError(copy: SourceCopy, { file, message, range, rule }: Diagnostic): CheckerError {
  const missing = MISSING_NAME.exec(message);
  return {
    ...copy.locate(file, range?.start),
    code: rule ?? 'syntax',
    message: message.replaceAll(copy.root, '.'),
    missingName: missing?.[1] ?? missing?.[2],
    isSyntax: rule === undefined,
  };
}

/** The errors in those of `paths` that the copy holds. A file that does not parse gives only its first. */
export async function runPyright(
  context: CheckContext,
  copy: SourceCopy,
  paths: readonly string[],
): Promise<CheckerError[]> {
  const present = [...new Set(paths)].filter((path) => copy.has(path));
  if (present.length === 0) return [];
  const { limits, signal } = context;
  const script = findInPyright('index.js');
  const config = await writeConfig(context, copy, present);
  const args = [`--max-old-space-size=${limits.memoryMb}`, script, '--outputjson', '--project', config];
  const child = spawn(process.execPath, args, {
    cwd: copy.outer,
    // Pyright starts any Python that it finds on the PATH, so the PATH leads to a folder that has none.
    env: {
      PATH: copy.outer,
      TMPDIR: copy.outer,
      TEMP: copy.outer,
      SystemRoot: process.env.SystemRoot,
      ELECTRON_RUN_AS_NODE: '1',
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    signal,
    killSignal: 'SIGKILL',
    windowsHide: true,
  });
  const [output, complaint] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (complaint.includes('out of memory')) throw tooMuchMemory(limits);
  // It exits with 1 when it has found errors.
  if (child.exitCode !== 0 && child.exitCode !== 1) {
    throw new NotChecked(`Pyright failed: ${complaint.trim().split('\n')[0] || 'it was stopped'}`);
  }
  const { generalDiagnostics } = JSON.parse(output) as { generalDiagnostics: Diagnostic[] };
  const errors = generalDiagnostics
    .filter(({ severity }) => severity === 'error')
    .map((one) => toError(copy, one));
  return [...Map.groupBy(errors, ({ path }) => path).values()].flatMap(
    (inFile) => inFile.find(({ isSyntax }) => isSyntax) ?? inFile,
  );
}
