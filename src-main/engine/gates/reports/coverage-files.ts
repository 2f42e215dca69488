import { glob, lstat, readFile, realpath } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import type { Change } from '../../change/index.ts';
import { decodeText } from '../../platform/text/index.ts';
import { checkReportSize, UnreadableReport } from './limits.ts';

const USUAL_NAMES = [
  'coverage/lcov.info',
  'lcov.info',
  'coverage.lcov',
  'coverage.xml',
  'cobertura.xml',
  'coverage/cobertura-coverage.xml',
];
const MANIFEST = /(^|\/)(package\.json|pyproject\.toml|go\.mod|Cargo\.toml)$/;

/** The reports that exist, on disk or in the tip. With no patterns, those in the usual places of each package. */
export async function findReports(
  change: Change,
  root: string,
  patterns: string[] | null,
): Promise<string[]> {
  const tracked = await change.tip.list();
  const packages = [...tracked.keys()]
    .filter((path) => MANIFEST.test(path))
    .map((path) => posix.dirname(path))
    .filter((folder) => change.files.some(({ path }) => path.startsWith(`${folder}/`)));
  const places =
    patterns ?? ['', ...packages].flatMap((folder) => USUAL_NAMES.map((name) => posix.join(folder, name)));
  const found = new Set<string>();
  for (const place of places) {
    if (tracked.has(place) || (await lstat(join(root, place)).catch(() => null))) found.add(place);
    else if (patterns && /[*?{]/.test(place)) {
      const exclude = (name: string): boolean => name.endsWith('node_modules');
      for await (const path of glob(place, { cwd: root, exclude })) found.add(path.replaceAll(sep, '/'));
    }
  }
  return [...found].sort();
}

/** Null unless it is a plain file inside `root`: a link that the branch made must not lead out of it. */
async function fileOnDisk(
  root: string,
  path: string,
): Promise<{ real: string; size: number; mtimeMs: number } | null> {
  const real = await realpath(join(root, path)).catch(() => '');
  const stats = real.startsWith(root + sep) ? await lstat(real) : null;
  return stats?.isFile() ? { real, size: stats.size, mtimeMs: stats.mtimeMs } : null;
}

export interface ReportFile {
  text: string;
  /** Null for one that was committed with the tip. */
  writtenAtMs: number | null;
}

/** `ranSinceMs` is when gates started in `root`, and may have rewritten a committed report. */
export async function readReportFile(
  change: Change,
  root: string,
  path: string,
  ranSinceMs: number,
): Promise<ReportFile> {
  const onDisk = await fileOnDisk(root, path);
  const committed = !change.range.uncommitted && (await change.tip.list()).get(path)?.kind === 'file';
  if (committed && !(onDisk && onDisk.mtimeMs >= ranSinceMs)) {
    return { text: (await change.tip.readText(path)) ?? '', writtenAtMs: null };
  }
  if (!onDisk) throw new UnreadableReport('is not a file inside the repository');
  checkReportSize(onDisk.size);
  return { text: decodeText(await readFile(onDisk.real)), writtenAtMs: onDisk.mtimeMs };
}

/** A report's line numbers hold only if the file on disk is the tip's, and was so when the report was written. */
export async function describesTip(
  change: Change,
  root: string,
  path: string,
  writtenAtMs: number,
): Promise<boolean> {
  const onDisk = await fileOnDisk(root, path);
  if (!onDisk || onDisk.mtimeMs > writtenAtMs) return false;
  const texts = [decodeText(await readFile(onDisk.real)), (await change.tip.readText(path)) ?? ''];
  return new Set(texts.map((text) => text.replaceAll('\r\n', '\n'))).size === 1;
}
