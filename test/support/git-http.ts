import { spawn } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createGunzip } from 'node:zlib';
import type { TestRepo } from './repo.ts';

interface Site<Pull> {
  repo: TestRepo;
  isPrivate: boolean;
  /** By token. */
  accounts: object;
  pulls: Pull[];
  /** Brings the pull request's ref up to date. */
  headOf(pull: Pull): unknown;
}

/** Fetches over git's smart HTTP protocol, version 2, answered by the real `git upload-pack`. */
export function serveGit<Pull>(site: Site<Pull>, request: IncomingMessage, response: ServerResponse) {
  const [, token] = atob(request.headers.authorization?.replace(/^Basic /i, '') ?? '').split(':');
  if (site.isPrivate && !Object.hasOwn(site.accounts, token))
    return void response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
  for (const pull of site.pulls) site.headOf(pull);
  const isGreeting = request.method === 'GET';
  const git = spawn(
    'git',
    ['upload-pack', '--stateless-rpc', ...(isGreeting ? ['--advertise-refs'] : []), site.repo.root],
    {
      env: { ...process.env, GIT_PROTOCOL: 'version=2' },
      stdio: ['pipe', 'pipe', 'ignore'],
    },
  );
  response.writeHead(200, {
    'content-type': `application/x-git-upload-pack-${isGreeting ? 'advertisement' : 'result'}`,
  });
  git.stdin.on('error', () => undefined);
  (request.headers['content-encoding'] === 'gzip' ? request.pipe(createGunzip()) : request).pipe(git.stdin);
  git.stdout.pipe(response);
}
