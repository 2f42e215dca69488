import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemOf } from '#contract/errors.ts';
import { App, connectInProcess } from '../../src-main/api/index.ts';
import { openDatabase, readViewState, STORE_FORMAT } from '../../src-main/engine/platform/store/index.ts';
import { MIGRATIONS } from '../../src-main/engine/platform/store/migrations/index.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { shopRepo } from '../support/odd-repos.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { claim, findings, playing, roleOf } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startReviewers } from '../integration/review/support.ts';
import { BROKEN, startPull } from '../integration/pulls/support.ts';
import { fingerprintBesideSaved } from '../integration/review-mode/support.ts';

/** `npm run test:kills` is the thorough run. */
const KILLS = import.meta.env.MODE === 'thorough' ? 200 : 16;
const SEED = Number(process.env.KILL_SEED ?? 8);
const MODULES = 40;

/** A branch of many files, a user's ignored file, and one home that every round adds to. */
async function startWorld() {
  const modules = Array.from({ length: MODULES }, (_, at) => [
    `lib/m${at}.py`,
    `def part${at}():\n    pass\n`,
  ]);
  const repo = shopRepo({
    base: { 'old.txt': 'old\n' },
    tip: { ...Object.fromEntries(modules), 'old.txt': null },
  });
  repo.commit('Ignore keys', { '.gitignore': '*.env\n' });
  repo.write({ 'keys.env': 'mine\n' });
  const started = await startReviewers(repo.root);
  const reviewer = playing({ correctness: findings(claim('shop/tax.py', 'return cents // 5')) });
  started.server.respond((request) => (roleOf(request) ? reviewer(request) : 'It looks right.'));
  const target = { repo: repo.root, range: { branch: 'feat' } };
  return {
    ...started,
    repo,
    target,
    before: fingerprint(repo),
    comments: [] as string[],
    prompts: [] as string[],
  };
}
type World = Awaited<ReturnType<typeof startWorld>>;

/** As a user would: a lock that a killed git left is deleted once Assay has named it. */
async function recover({ client, repo }: World) {
  for (;;) {
    try {
      return await client.reviewMode.exit({ repo: repo.root });
    } catch (error) {
      const { code, paths } = problemOf(error);
      if (code !== 'REPOSITORY_LOCKED') throw error;
      rmSync(paths[0]);
    }
  }
}

interface Round {
  words?: string[];
  env?: NodeJS.ProcessEnv;
  /** Given what the process said that it had saved. */
  check?(saved: string[]): unknown;
}

const wordsFor = (name: string, count: number) => Array.from({ length: count }, (_, at) => `${name}-${at}`);

const JOBS: Record<string, (world: World, name: string) => Round | Promise<Round>> = {
  entering: (world) => ({ check: async () => expect((await recover(world)).savedBranches).toEqual([]) }),

  async exiting(world, name) {
    const { client, repo, target } = world;
    await client.reviewMode.enter(target);
    repo.write({ 'committed.txt': name }).git('add', 'committed.txt');
    repo.git('commit', '--quiet', '--message', name);
    const commit = repo.git('rev-parse', 'HEAD');
    repo.write({ 'shop/tax.py': name, 'idea.txt': name });
    return {
      async check() {
        await recover(world);
        const kept = repo.git('for-each-ref', '--format=%(refname)', `--contains=${commit}`, 'refs/heads');
        expect(repo.git('show', `${kept}:shop/tax.py`, `${kept}:idea.txt`)).toBe(name + name);
        repo.git('update-ref', '-d', kept);
      },
    };
  },

  indexing({ repo }) {
    const env = { ASSAY_HOME: tempDir('home') };
    return {
      env,
      async check() {
        const app = new App({ ...process.env, ...env });
        const { symbols } = connectInProcess({ app, platform: { kind: 'terminal' } });
        const found = await symbols.search({ at: { repo: repo.root, rev: 'feat' }, query: '', limit: 999 });
        await app.close();
        expect(found.results.filter(({ name }) => name.startsWith('part'))).toHaveLength(MODULES);
      },
    };
  },

  reviewing: ({ client, review, target }) => ({
    async check() {
      expect((await client.review.runs(target)).map(({ status }) => status)).not.toContain('running');
      expect(await review(target)).toMatchObject({ verdict: 'conditional' });
    },
  }),

  migrating(_world, name) {
    const oldest = join(tempDir(), 'assay.db');
    new Sqlite(oldest)
      .exec(`${MIGRATIONS[0]}; INSERT INTO view_state VALUES ('kept', '"${name}"'); PRAGMA user_version = 1`)
      .close();
    const homes = Array.from({ length: 20 }, () => tempDir('home'));
    for (const home of homes) copyFileSync(oldest, join(home, 'assay.db'));
    function check() {
      for (const home of homes) {
        const db = openDatabase(home, expect.unreachable);
        expect([db.pragma('user_version', { simple: true }), readViewState(db)]).toEqual([
          STORE_FORMAT,
          { kept: name },
        ]);
        db.close();
      }
    }
    return { words: homes, check };
  },

  async posting() {
    const { app, client, at, review, site } = await startPull(BROKEN);
    const { runId } = await review({ useModel: false });
    return {
      words: [at.repo, runId],
      env: app.env,
      async check() {
        await client.pulls.post({ ...at, runId });
        expect([site.lineComments.length, site.notes.length]).toEqual([1, 1]);
      },
    };
  },

  commenting: ({ comments }, name) => ({
    words: wordsFor(name, 8),
    check: (saved) => comments.push(...saved),
  }),
  chatting: ({ prompts }, name) => ({ words: wordsFor(name, 4), check: (saved) => prompts.push(...saved) }),
};

/** Kills the job's own process group `afterMs` into its work, unless it is done by then. */
async function runJob(world: World, job: string, { words = [], env }: Round, afterMs: number | null) {
  const child = spawn(process.execPath, ['test/support/busy-process.ts', job, world.repo.root, ...words], {
    detached: true,
    env: { ...world.app.env, ...env },
  });
  const [ended, complaints] = [once(child, 'exit'), text(child.stderr)];
  const saved: string[] = [];
  let [began, tookMs, timer] = [0, null as number | null, undefined as NodeJS.Timeout | undefined];
  child.once('exit', () => clearTimeout(timer));
  for await (const line of createInterface(child.stdout)) {
    if (line === 'go') {
      began = performance.now();
      if (afterMs !== null && child.exitCode === null)
        timer = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), afterMs);
    } else if (line === 'done') {
      tookMs = performance.now() - began;
    } else {
      saved.push(line);
    }
  }
  const [exitCode, signal] = await ended;
  expect(signal ?? exitCode, signal ? '' : await complaints).toBeOneOf(['SIGKILL', 0]);
  return { saved, tookMs };
}

async function expectNothingLost({ client, repo, target, before, comments, prompts }: World) {
  expect(fingerprintBesideSaved(repo)).toEqual(before);
  const stored = await client.triage.list({ target });
  expect(stored.comments.map(({ body }) => body)).toEqual(expect.arrayContaining(comments));
  const conversations = await client.chat.conversations.list({ repo: repo.root, allBranches: true });
  expect(conversations.map(({ title }) => title)).toEqual(expect.arrayContaining(prompts));
}

// The seed fixes how far into its job each kill falls, as a share of the time that the job last took.
test.skipIf(ON_WINDOWS)(
  `${KILLS} kills lose no commit, edit, ignored file, comment or conversation (seed ${SEED})`,
  { timeout: 300_000 + KILLS * 60_000 },
  async () => {
    const world = await startWorld();
    const jobs = Object.keys(JOBS).reverse();
    const shares = await fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: KILLS });
    const durations = new Map<string, number>();

    for (let round = 0, kills = 0; kills < KILLS; round += 1) {
      const job = jobs[kills % jobs.length];
      const prepared = await JOBS[job](world, `round${round}`);
      const afterMs = durations.has(job) ? (durations.get(job) * shares[kills]) / 1000 : null;
      const { saved, tookMs } = await runJob(world, job, prepared, afterMs);
      if (tookMs === null) kills += 1;
      else durations.set(job, afterMs === null ? tookMs : 0.8 * Math.min(tookMs, durations.get(job)));
      try {
        await prepared.check?.(saved);
        await expectNothingLost(world);
      } catch (cause) {
        throw new Error(`After kill ${kills}, ${afterMs} ms into ${job}`, { cause });
      }
    }
    world.repo.git('fsck', '--strict');
    expect([world.comments.length, world.prompts.length]).not.toContain(0);
  },
);
