import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { BROKEN, reporting } from '../../integration/pulls/support.ts';
import { CLI } from '../../support/cli.ts';
import { startGitea } from '../../support/gitea/index.ts';
import { startGitLab } from '../../support/gitlab/index.ts';
import { PROJECT } from '../../support/gitlab/site.ts';
import { repoWith, TestRepo } from '../../support/repo.ts';
import { playing } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { startAnthropic } from '../../support/vendors/index.ts';

const exampleOf = (forge: string) =>
  fileURLToPath(new URL(`../../../docs/examples/${forge}/assay.yml`, import.meta.url));
const [GITLAB, GITEA] = ['gitlab', 'gitea'].map((forge) => parse(readFileSync(exampleOf(forge), 'utf8')));

/**
 * A runner with an empty global npm folder. Its ASSAY_PACKAGE only starts this checkout's CLI, since installing the
 * real one takes minutes, and `npm run test:packages` does that. Its install fails if it can see a key.
 */
function startRunner() {
  const scripts = { postinstall: 'test -z "$GITLAB_TOKEN$GITEA_TOKEN$ANTHROPIC_API_KEY"' };
  const source = new TestRepo(tempDir('package')).write({
    'package.json': JSON.stringify({
      name: 'assay-review',
      version: '0.0.0',
      bin: { assay: 'assay.mjs' },
      scripts,
    }),
    'assay.mjs': `#!/usr/bin/env node\nawait import(${JSON.stringify(pathToFileURL(CLI))});\n`,
  });
  const prefix = tempDir('global');
  const own = {
    ...{
      ASSAY_PACKAGE: source.root,
      ASSAY_HOME: tempDir('home'),
      npm_config_prefix: prefix,
      npm_config_offline: 'true',
    },
    PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
  };
  return async (script: string, cwd: string, env: object) => {
    const shell = spawn('bash', ['-eo', 'pipefail', '-c', script], {
      cwd,
      env: { ...process.env, ...env, ...own },
    });
    const [stdout, stderr, [exitCode]] = await Promise.all([
      text(shell.stdout),
      text(shell.stderr),
      once(shell, 'close'),
    ]);
    return { exitCode, log: stdout + stderr };
  };
}

async function startVendor() {
  const vendor = await startAnthropic();
  onTestFinished(vendor.close);
  vendor.respond(playing({ correctness: reporting() }));
  return vendor;
}

/** As GitLab's runner leaves it: shallow, detached, and with no merge base. */
async function startGitLabJob() {
  const origin = repoWith(BROKEN);
  origin.commit('Go on', { 'more.txt': 'more\n' });
  const gitlab = await startGitLab(origin);
  onTestFinished(gitlab.close);
  const { site } = gitlab;
  const { base_sha, head_sha } = site.refsOf(site.openPull());
  site.addPipeline({
    ref: 'refs/merge-requests/1/head',
    jobs: [{ name: 'assay-review', status: 'running' }],
  });
  const clone = origin.clone('--depth=1', '--branch=feat');
  clone.git('checkout', '--quiet', '--detach');
  clone.git('branch', '--quiet', '--delete', '--force', 'feat');
  const variables = {
    ...{ CI_SERVER_URL: site.url, CI_API_V4_URL: `${site.url}/api/v4`, CI_JOB_TOKEN: 'job-token' },
    ...{
      CI_PROJECT_PATH: PROJECT.path,
      CI_MERGE_REQUEST_PROJECT_PATH: PROJECT.path,
      CI_MERGE_REQUEST_IID: '1',
    },
    ...{
      CI_COMMIT_SHA: head_sha,
      CI_MERGE_REQUEST_DIFF_BASE_SHA: base_sha,
      CI_MERGE_REQUEST_SOURCE_BRANCH_SHA: '',
    },
  };

  async function run(name: string, secrets: object) {
    const { script, artifacts, variables: own } = GITLAB[name];
    const outcome = await startRunner()(script.join('\n'), clone.root, { ...variables, ...own, ...secrets });
    const { codequality } = artifacts.reports;
    expect(existsSync(clone.path(codequality)), outcome.log).toBe(true);
    const issues = JSON.parse(clone.read(codequality));
    return { ...outcome, checks: issues.map(({ check_name }) => check_name).sort() };
  }
  return { gitlab, site, clone, run };
}

test('the GitLab example fits GitLab’s schema, and the Gitea one passes actionlint', () => {
  const checkSchema = (file: string) =>
    spawnSync('check-jsonschema', ['--builtin-schema', 'vendor.gitlab-ci', file], { encoding: 'utf8' });
  expect(checkSchema(exampleOf('gitlab'))).toMatchObject({ status: 0 });
  const misspelt = readFileSync(exampleOf('gitlab'), 'utf8').replace('codequality:', 'code_quality:');
  const folder = new TestRepo(tempDir('example')).write({ 'assay.yml': misspelt });
  expect(checkSchema(folder.path('assay.yml')).stdout).toContain('code_quality');
  expect(spawnSync('actionlint', [exampleOf('gitea')], { encoding: 'utf8' })).toMatchObject({ status: 0 });
});

test('the GitLab job posts from a shallow clone, and leaves a Code Quality report', async () => {
  const [{ site, clone, run }, vendor] = await Promise.all([startGitLabJob(), startVendor()]);
  clone.git('remote', 'set-url', 'origin', `${site.url}/${PROJECT.path}.git`);
  const { exitCode, log, checks } = await run('assay-review', { GITLAB_TOKEN: 'bot-token', ...vendor.env });
  expect(exitCode, log).toBe(1);
  expect(checks).toEqual(expect.arrayContaining(['broken-reference', 'conflict-marker']));
  expect(site.threadsOf(1)).toHaveLength(1);
  expect(site.pipelines).toMatchObject([{ jobs: [{}, { name: 'assay', status: 'failed' }] }]);
});

test('in a fork the GitLab job needs no token, and the target branch gets an empty report', async () => {
  const { gitlab, run } = await startGitLabJob();
  const { exitCode, log, checks } = await run('assay-review', {});
  expect(exitCode, log).toBe(1);
  expect(checks).toEqual(expect.arrayContaining(['broken-reference', 'conflict-marker', 'verdict']));
  expect(gitlab.calls).toEqual([]);
  expect(await run('assay-baseline', {})).toMatchObject({ exitCode: 0, checks: [] });
});

test('the Gitea job posts to a real Gitea, and for a fork only prints', async () => {
  await using gitea = await startGitea();
  const vendor = await startVendor();
  for (const isFork of [false, true]) {
    const forge = await gitea.openPull(repoWith(BROKEN), { isFork });
    const { head, base } = await gitea.api('maintainer', `GET ${forge.pull}`);
    const expressions = {
      'github.event.pull_request.number': String(forge.number),
      'github.event.pull_request.head.repo.full_name': head.repo.full_name,
      'secrets.GITEA_TOKEN': gitea.tokens[isFork ? 'reader' : 'maintainer'],
      'secrets.ANTHROPIC_API_KEY': isFork ? '' : vendor.env.ANTHROPIC_API_KEY,
    };
    const ofRunner = {
      ...{
        GITEA_ACTIONS: 'true',
        GITHUB_REPOSITORY: base.repo.full_name,
        ANTHROPIC_BASE_URL: vendor.env.ANTHROPIC_BASE_URL,
      },
      ...{ GITHUB_SERVER_URL: gitea.url, GITHUB_API_URL: `${gitea.url}/api/v1` },
    };
    const [run, clone] = [startRunner(), forge.checkout()];
    const outcomes = [];
    for (const step of GITEA.jobs.review.steps.filter((step) => step.run)) {
      const env = JSON.stringify(step.env).replace(/\$\{\{ (\S+) \}\}/g, (_, name) => expressions[name]);
      outcomes.push(await run(step.run, clone.root, { ...ofRunner, ...JSON.parse(env) }));
    }
    expect(outcomes).toMatchObject([
      { exitCode: 0 },
      { exitCode: 1, log: expect.stringContaining('notes.txt') },
    ]);
    expect(await forge.read()).toMatchObject(
      isFork
        ? { lineComments: [], status: null }
        : { lineComments: [{ path: 'notes.txt' }], status: 'failure' },
    );
  }
});
