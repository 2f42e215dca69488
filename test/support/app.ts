import { onTestFinished } from 'vitest';
import { problemOf } from '#contract/errors.ts';
import type { Range } from '#contract/range.ts';
import type { OpenMode } from '#contract/repo.ts';
import { App, connectInProcess } from '../../src-main/api/index.ts';
import { loadChange, resolveRange } from '../../src-main/engine/change/index.ts';
import { openRepo } from '../../src-main/engine/git/index.ts';
import type { TestRepo } from './repo.ts';
import { shareParsers } from './shared-parsers.ts';
import { tempDir } from './temp.ts';

/** The real engine behind the contract, with a home of its own, closed when the test ends. */
export function startApp(env: NodeJS.ProcessEnv = {}) {
  shareParsers();
  const app = new App({ ...process.env, ASSAY_HOME: tempDir('home'), ...env });
  onTestFinished(() => app.close());
  const client = connectInProcess({ app, platform: { kind: 'terminal' } });

  async function openChange(repo: TestRepo, range: Range = {}, mode: OpenMode = 'readOnly') {
    for await (const event of await client.change.start({ repo: repo.root, range, mode })) {
      if (event.type === 'ready') return event.change;
    }
    throw new Error('The change never became ready');
  }

  return { app, client, openChange };
}

/** An engine `Change`, for tests below the contract. */
export async function changeOf(testRepo: TestRepo, range: Range = {}) {
  const repo = await openRepo(testRepo.root);
  onTestFinished(() => repo.blobs.close());
  const change = await loadChange(repo, await resolveRange(repo, range));
  onTestFinished(async () => change[Symbol.asyncDispose]());
  return change;
}

/** The problem that `work` fails with. */
export function problemFrom(work: Promise<unknown>) {
  return work.then(() => {
    throw new Error('Expected a failure, but the call succeeded');
  }, problemOf);
}
