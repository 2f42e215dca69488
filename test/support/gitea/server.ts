import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { startRelay } from './relay.ts';

export const [ADMIN, PASSWORD] = ['keeper', 'not-a-secret-1'];
/** Gitea refuses to run as root. */
const NOBODY = 65_534;

const configuration = (folder: string, url: string) => `
WORK_PATH = ${folder}
[server]
PROTOCOL = http+unix
HTTP_ADDR = ${folder}/http.sock
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1000$50
[api]
; So that the lists of every test come in pages.
MAX_RESPONSE_ITEMS = 3
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[actions]
ENABLED = false
[log]
MODE = console
logger.router.MODE =
`;

/** A real Gitea with one administrator. It listens on a socket in its own folder, behind a relay on loopback. */
export async function startGiteaServer() {
  // The tests' own folder, and the one that Gitea is installed in, may be closed to another user.
  const folder = mkdtempSync(join(tmpdir(), 'assay-gitea-'));
  const [program, config] = [join(folder, 'gitea'), join(folder, 'app.ini')];
  const installed = execFileSync('sh', ['-c', 'command -v gitea || true'], { encoding: 'utf8' }).trim();
  if (!installed) throw new Error('These tests need gitea on the PATH. .ci/run installs it.');
  copyFileSync(installed, program);
  const relay = await startRelay(join(folder, 'http.sock'));
  writeFileSync(config, configuration(folder, relay.url));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) for (const path of [folder, config]) chownSync(path, NOBODY, NOBODY);

  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, HOME: folder, USER: 'nobody' } };
  const server = spawn(program, ['--config', config, 'web'], {
    ...options,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(server, 'exit');
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  async function close() {
    process.off('exit', kill);
    kill();
    await Promise.all([exited, relay.close()]);
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const log: string[] = [];
    server.stderr.on('data', (text) => log.push(String(text)));
    await new Promise<void>((resolve, reject) => {
      void exited.then(() => reject(new Error(`Gitea did not start:\n${log.slice(-20).join('\n')}`)), reject);
      createInterface(server.stdout).on('line', (line) => {
        log.push(line);
        if (line.includes('Starting new Web server')) resolve();
      });
    });
    const admin = [
      '--admin',
      '--username',
      ADMIN,
      '--password',
      PASSWORD,
      '--email',
      'keeper@example.invalid',
    ];
    await promisify(execFile)(program, ['--config', config, 'admin', 'user', 'create', ...admin], options);
  } catch (error) {
    await close();
    throw error;
  }
  return { url: relay.url, onNext: relay.onNext, calls: relay.calls, close, [Symbol.asyncDispose]: close };
}
