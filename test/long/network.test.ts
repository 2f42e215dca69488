import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { NOTES } from '../integration/pulls/support.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { selfSigned } from '../support/certificate.ts';
import { startGitHub } from '../support/github/index.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic, startCompatible } from '../support/vendors/index.ts';

/** On loopback too, but not among the addresses that skip the proxy. */
const FAR = '127.0.0.2';

function tempFile(name: string, text: string) {
  const path = join(tempDir(), name);
  writeFileSync(path, text);
  return path;
}

function setEnv(name: string, value: string) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A real tinyproxy, which asks for the user `me` and the password `pw`. */
async function startTinyproxy() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as { port: number };
  await once(probe.close(), 'close');
  const config = `Listen 127.0.0.1\nPort ${port}\nTimeout 30\nBasicAuth me pw\nLogLevel Info\n`;
  const proxy = spawn('tinyproxy', ['-d', '-c', tempFile('tinyproxy.conf', config)]);
  await once(proxy, 'spawn');
  onTestFinished(() => void proxy.kill('SIGKILL'));
  let log = '';
  proxy.stdout.on('data', (text) => (log += text));
  await vi.waitFor(() => expect(log).toContain('Accepting connections'), 20_000);
  return { url: (password = 'pw') => `http://me:${password}@127.0.0.1:${port}`, log: () => log };
}

async function startPrivatePull(host?: string) {
  const github = await startGitHub(repoWith(NOTES), host);
  onTestFinished(github.close);
  const head = github.site.headOf(github.site.openPull());
  const clone = github.checkout('--no-local');
  const hasHead = () => clone.git('for-each-ref', '--format=%(objectname)', 'refs/assay').includes(head);
  return { github, clone, hasHead, at: { repo: clone.root, pull: '1' } };
}

describe('a fetch over HTTP from a private repository', () => {
  test('uses the token, and stores it nowhere', async () => {
    const { github, clone, at, hasHead } = await startPrivatePull();
    const config = clone.read('.git/config');
    await startApp(github.env).client.pulls.fetch(at);
    expect([hasHead(), clone.read('.git/config')]).toEqual([true, config]);
  });

  test('uses the credential helper for branches, and fails at once without one', async () => {
    const { github, clone } = await startPrivatePull();
    const { client } = startApp();
    expect(await problemFrom(client.repo.fetch({ repo: clone.root }))).toMatchObject({
      code: 'FETCH_FAILED',
      message: expect.stringContaining('could not read Username'),
    });

    const stored = tempFile('credentials', `${github.site.url.replace('//', '//me:maintainer-token@')}\n`);
    clone.git('config', 'credential.helper', `store --file=${stored}`);
    await client.repo.fetch({ repo: clone.root });
    expect(clone.git('rev-parse', 'origin/feat')).toBe(github.site.commitOf('feat'));
  });

  test('falls back to the token when the stored password has expired', async () => {
    const { github, clone, at, hasHead } = await startPrivatePull();
    const stored = tempFile('credentials', `${github.site.url.replace('//', '//me:expired@')}\n`);
    clone.git('config', 'credential.helper', `store --file=${stored}`);
    await startApp(github.env).client.pulls.fetch(at);
    expect(hasHead()).toBe(true);
  });
});

describe('behind a real proxy', () => {
  const tls = selfSigned('models.test', FAR);

  test.each([
    ['https', () => startAnthropic({ tls, host: FAR })],
    ['http', () => startCompatible({ host: FAR })],
  ])('a model on %s answers, and a wrong password is named and not shown', async (_scheme, start) => {
    const proxy = await startTinyproxy();
    await using server = await start();
    server.respond(() => 'OK');
    const testWith = (url: string) =>
      startApp({
        ...server.env,
        HTTPS_PROXY: url,
        HTTP_PROXY: url,
        ASSAY_CA_FILE: tempFile('ca.pem', tls.cert),
      }).client.models.test({ model: server.model });

    expect(await testWith(proxy.url())).toMatchObject({ kind: 'ok' });
    await vi.waitFor(() => expect(proxy.log()).toContain(new URL(server.url).host));

    for (const url of [proxy.url('mistyped'), proxy.url().replace('me:pw@', '')]) {
      const refused = await testWith(url);
      expect(refused).toMatchObject({
        problem: { hint: expect.stringContaining('password in the proxy’s address') },
      });
      expect(JSON.stringify(refused)).not.toContain('mistyped');
    }
    expect(server.requests).toHaveLength(1);
  });

  test('the setting carries both GitHub’s API and the fetch of a pull request', async () => {
    const proxy = await startTinyproxy();
    const { github, at, hasHead } = await startPrivatePull(FAR);
    const { client } = startApp(github.env);

    await client.settings.update({ proxy: proxy.url().replace('me:pw@', '') });
    expect((await problemFrom(client.pulls.fetch(at))).hint).toContain('password in the proxy’s address');

    await client.settings.update({ proxy: proxy.url() });
    await client.pulls.fetch(at);
    expect(hasHead()).toBe(true);
    await vi.waitFor(() => expect(proxy.log()).toContain('/acme/shop.git/git-upload-pack'));
  });
});

describe('a remote with an SSH alias', () => {
  const repositoryOf = async (url: string, hostname = 'github.com') => {
    const config = tempFile('ssh-config', `Host github-work\n  HostName ${hostname}\n`);
    setEnv('GIT_SSH_COMMAND', `ssh -F ${config}`);
    const repo = repoWith(NOTES);
    repo.git('remote', 'add', 'origin', url);
    // A token from the environment, so that nothing asks `gh`. The route sends no request.
    return startApp({ GITHUB_TOKEN: 'unused' }).client.pulls.repository({ repo: repo.root });
  };

  test.each([
    ['git@github-work:acme/shop.git', 'github.com'],
    ['github-work:acme/shop', 'ssh.github.com'],
    ['ssh://git@github-work:443/acme/shop.git', 'github.com'],
  ])('%s is known as GitHub', async (url, hostname) => {
    expect(await repositoryOf(url, hostname)).toMatchObject({ host: 'github.com', repository: 'acme/shop' });
  });

  test('is not GitHub if the alias leads elsewhere, or the remote is not SSH', async () => {
    expect(await repositoryOf('git@github-work:acme/shop.git', 'git.example.test')).toBeNull();
    expect(await repositoryOf('https://github-work/acme/shop.git')).toBeNull();
  });
});
