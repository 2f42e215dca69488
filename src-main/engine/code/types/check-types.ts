import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { SkippedFile } from '#contract/finding.ts';
import { takeTurns } from '#contract/turns.ts';
import type { DiffedFile } from '../../change/index.ts';
import { installedVersion } from '../../platform/install/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { DiskCache } from '../symbols/index.ts';
import { listAsNotChecked, type Checker, type TypesContext } from './checker.ts';
import { describeErrors, type TypeFinding } from './findings.ts';
import { DEFAULT_LIMITS, NotChecked, tooSlow, type Limits } from './limits.ts';
import { python } from './python/index.ts';
import { typescript } from './typescript/index.ts';

export interface TypeResults {
  findings: TypeFinding[];
  /** The changed files of projects that could not be checked. */
  skipped: SkippedFile[];
}

/** Raise it when the same code would get other results. */
const CACHE_VERSION = 3;

/** One checker runs at a time, which keeps to the memory limit, and lets a second caller reuse the first one's result. */
const inTurn = takeTurns();

/** A cancel ends the wait at once. Work that has started is left to stop its checker and remove its copy. */
async function whenFree<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const turn = Promise.withResolvers<undefined>();
  const cancel = (): void => turn.reject(signal?.reason);
  signal?.addEventListener('abort', cancel);
  const result = inTurn(() => (turn.resolve(undefined), work()));
  result.catch(() => undefined);
  await turn.promise.finally(() => signal?.removeEventListener('abort', cancel));
  return result;
}

/** A folder's time changes when a package in it is installed, replaced or removed. */
async function makeCacheKey(checker: Checker, context: TypesContext): Promise<string> {
  const { base, tip } = context.change;
  const libraries = await Promise.all(
    (await checker.findLibraryFolders(context)).map((folder) =>
      stat(folder).then(
        ({ mtimeMs }) => [folder, mtimeMs],
        () => [],
      ),
    ),
  );
  const withheld = [...(await base.list()).keys(), ...(await tip.list()).keys()].filter((path) =>
    context.isWithheld(path),
  );
  const parts = [
    CACHE_VERSION,
    installedVersion(),
    checker.name,
    base.tree,
    tip.tree,
    libraries.flat(),
    withheld,
  ];
  return `types ${createHash('sha256').update(JSON.stringify(parts)).digest('hex')}`;
}

async function runWithinLimits(
  checker: Checker,
  context: TypesContext,
  files: DiffedFile[],
  limits: Limits,
): Promise<TypeResults> {
  const deadline = AbortSignal.timeout(limits.timeMs);
  const signal = AbortSignal.any([deadline, ...(context.signal ? [context.signal] : [])]);
  try {
    signal.throwIfAborted();
    const { errors, skipped } = await checker.check({ ...context, signal, limits }, files);
    return { findings: await maskSecretsIn(await describeErrors(context, checker.name, errors)), skipped };
  } catch (error) {
    context.signal?.throwIfAborted();
    // Whatever stops a checker, the other rules' findings still stand.
    const message = error instanceof Error ? error.message.split('\n')[0] : String(error);
    const failure =
      error instanceof NotChecked ? error : new NotChecked(`${checker.name} failed: ${message}`);
    const skipped = listAsNotChecked(
      files.map(({ path }) => path),
      deadline.aborted ? tooSlow(limits) : failure,
    );
    return { findings: [], skipped };
  }
}

async function runChecker(
  checker: Checker,
  context: TypesContext,
  cache: DiskCache,
  limits: Limits,
): Promise<TypeResults | undefined> {
  const files = await checker.selectFiles(context);
  if (files.length === 0) return undefined;
  const key = await makeCacheKey(checker, context);
  const readCache = (): TypeResults | undefined => {
    const stored = cache.get(key);
    return stored && (JSON.parse(stored.toString()) as TypeResults);
  };
  const runAndStore = async (): Promise<TypeResults> => {
    const results = await runWithinLimits(checker, context, files, limits);
    if (results.skipped.length === 0) cache.set(key, Buffer.from(JSON.stringify(results)));
    return results;
  };
  return readCache() ?? whenFree(context.signal, async () => readCache() ?? runAndStore());
}

/** The type errors that a change introduces. It runs none of the branch's code, and throws only when cancelled. */
export async function checkTypes(
  context: TypesContext,
  cache: DiskCache,
  limits = DEFAULT_LIMITS,
): Promise<TypeResults> {
  const results = await Promise.all(
    [typescript, python].map((one) => runChecker(one, context, cache, limits)),
  );
  return {
    findings: results.flatMap((one) => one?.findings ?? []),
    skipped: results.flatMap((one) => one?.skipped ?? []),
  };
}
