// Runs inside a new network namespace: SOCKET PORT PROGRAM ARGUMENT…
// The program can reach loopback and nothing else. There, PORT leads to the stand-in vendor behind SOCKET.
import { execFileSync, spawn } from 'node:child_process';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';

const [socketPath, port, program, ...args] = process.argv.slice(2);
execFileSync('ip', ['link', 'set', 'lo', 'up'], { env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' } });
createServer((socket) => pipeline(socket, connect(socketPath), socket, () => undefined)).listen(
  Number(port),
  '127.0.0.1',
  () => spawn(program, args, { stdio: 'inherit' }).on('exit', (code) => process.exit(code ?? 1)),
);
