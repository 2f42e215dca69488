import { afterAll } from 'vitest';
import { classifyFiles, findFileKinds } from '../../src-main/engine/code/kinds/index.ts';
import { Symbols } from '../../src-main/engine/code/symbols/index.ts';
import { changeOf } from './app.ts';
import type { TestRepo } from './repo.ts';
import { tempDir } from './temp.ts';

// One engine for a test file, so that its parser process starts once.
let engine: Symbols | undefined;
afterAll(() => engine?.close());

/** By path: what the window is told of each changed file, and the kind that a review gives it. */
export async function classify(repo: TestRepo) {
  const symbols = await (engine ??= new Symbols(tempDir('home'))).of(await changeOf(repo));
  const kinds = await findFileKinds(symbols);
  const files = await classifyFiles(symbols);
  return Object.fromEntries(files.map((file) => [file.path, { ...file, inReview: kinds.get(file.path) }]));
}

export const isQuiet = (kind: string) => ['moved', 'comments', 'formatting'].includes(kind);
