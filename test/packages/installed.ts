import '../support/isolate.ts';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { openFile, startReview } from '../e2e/pages.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** A terminal's environment: the Node that started npm, an empty home, and nothing that `npm run` adds. */
export function usersEnvironment(...firstOnPath: string[]): NodeJS.ProcessEnv {
  const { PATH = '', npm_node_execpath: node = process.execPath } = process.env;
  const folders = PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const addedByNpm = /^(npm_(?!config_)|npm_config_(local_|global_)?prefix$|(PATH|NODE|INIT_CWD)$)/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !addedByNpm.test(name))),
    PATH: [...firstOnPath, dirname(node), ...folders].join(delimiter),
    ASSAY_HOME: tempDir('home'),
  };
}

/** Types a command into the system's shell, which is what finds `npm.cmd` and `assay.cmd` on Windows. */
export async function type(command: string, cwd: string, env: NodeJS.ProcessEnv, expectedExitCode = 0) {
  const child = spawn(command, { cwd, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  expect(exitCode, `${command}\n${stdout}${stderr}`).toBe(expectedExitCode);
  return stdout.trim();
}

/** Assay's source as it is on disk, committed to a new repository. */
export function ownSource() {
  const repo = TestRepo.init();
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  // In a container, the checkout often belongs to another user.
  const paths = new TestRepo(CHECKOUT).git('-c', 'safe.directory=*', ...listing).split('\0');
  for (const path of paths.filter((one) => one !== '' && existsSync(join(CHECKOUT, one)))) {
    cpSync(join(CHECKOUT, path), repo.path(path));
  }
  repo.commit('Take the source as it is');
  return repo;
}

const RENAMED_IN = 'src-main/engine/platform/install/index.ts';

/** Each defines `probe`, so finding them all takes every grammar. */
const PROBES = {
  'probe.c': 'void probe(void) {}',
  'probe.cpp': 'void probe() {}',
  'probe.cs': 'class probe {}',
  'probe.go': 'package p\nfunc probe() {}',
  'probe.java': 'class probe {}',
  'probe.js': 'export function probe() {}',
  'probe.kt': 'fun probe() {}',
  'probe.php': '<?php function probe() {}',
  'probe.py': 'def probe(): pass',
  'probe.rb': 'def probe; end',
  'probe.rs': 'fn probe() {}',
  'probe.ts': 'export function probe() {}',
};

/** Assay's own source, on a branch that renames a function and leaves its callers behind. */
function flawedBranch() {
  const repo = ownSource();
  repo.git('checkout', '--quiet', '-b', 'feat');
  repo.commit('Rename a function', {
    [RENAMED_IN]: repo.read(RENAMED_IN).replace('function entryPath', 'function scriptPath'),
    ...PROBES,
  });
  return repo;
}

async function expectServes(repo: TestRepo, env: NodeJS.ProcessEnv, page: Page) {
  const onWindows = process.platform === 'win32';
  const server = spawn(`${onWindows ? '' : 'exec '}assay serve . --no-open`, {
    cwd: repo.root,
    env,
    shell: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'close');
  try {
    const { value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await page.goto(url);
    await startReview(page, { mode: 'Read-only' });
    await openFile(page, RENAMED_IN);
    await expect(page.getByText('scriptPath').first()).toBeVisible();
  } finally {
    if (onWindows) await type(`taskkill /pid ${server.pid} /t /f`, repo.root, env);
    else server.kill();
    await ended;
  }
}

const resourcesOf = (root: string) => readdirSync(join(root, 'resources'), { recursive: true }).sort();

/** The `assay` on this PATH, whose files are in `root`, reviews a real repository and serves the app. */
export async function expectWorkingAssay(root: string, env: NodeJS.ProcessEnv, page: Page) {
  expect(resourcesOf(root)).toEqual(resourcesOf(CHECKOUT));
  const repo = flawedBranch();

  const review = JSON.parse(await type('assay review --no-model --format json', repo.root, env, 1));
  expect(review.findings).toContainEqual(
    expect.objectContaining({ rule: 'broken-reference', title: expect.stringContaining('entryPath') }),
  );

  const mistyped = repoWith({
    base: { 'tsconfig.json': '{}' },
    tip: { 'a.ts': 'export const a: number = [1].join();\n', 'b.py': 'b: int = str(1)\n' },
  });
  const typed = JSON.parse(await type('assay review --no-model --format json', mistyped.root, env, 1));
  const typeErrors = typed.findings.filter(({ rule }) => rule === 'type-error');
  expect(typeErrors.map(({ path }) => path)).toEqual(['a.ts', 'b.py']);

  const symbols = JSON.parse(await type('assay symbols probe --format json', repo.root, env));
  expect(symbols.results.map(({ path }) => path)).toEqual(expect.arrayContaining(Object.keys(PROBES)));

  await expectServes(repo, env, page);
}
