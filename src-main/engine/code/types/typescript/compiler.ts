import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import pidusage from 'pidusage';
import { API } from 'typescript-native/async';
import type { CheckContext } from '../checker.ts';
import { NotChecked, tooMuchMemory } from '../limits.ts';
import type { SourceCopy } from '../source-copy.ts';

const MEMORY_POLL_MS = 250;

/** The compiler's client keeps its process to itself. Node reports every process that is started. */
async function connect(api: API, copy: SourceCopy): Promise<ChildProcess> {
  const started: ChildProcess[] = [];
  const record = (message: unknown): void =>
    void started.push((message as { process: ChildProcess }).process);
  subscribe('child_process', record);
  try {
    await api.parseCommandLine([]);
  } finally {
    unsubscribe('child_process', record);
  }
  const child = started.find(({ spawnargs }) => spawnargs.includes(copy.root));
  if (child) return child;
  await api.close();
  throw new NotChecked("TypeScript's process could not be found, to limit its time and memory");
}

/** Runs `work` with a compiler of its own, which loads no plugin. */
export async function withCompiler<Result>(
  { limits, signal }: CheckContext,
  copy: SourceCopy,
  work: (api: API) => Promise<Result>,
): Promise<Result> {
  const api = new API({ cwd: copy.root, runExternalCode: false });
  const child = await connect(api, copy);
  const exited = once(child, 'exit');
  const { promise: stopped, reject: stop } = Promise.withResolvers<never>();
  const onAbort = (): void => stop(signal?.reason);
  const checkMemory = (): void =>
    pidusage(child.pid as number, (error, usage) => {
      if (!error && usage.memory > limits.memoryMb * 2 ** 20) stop(tooMuchMemory(limits));
    });
  const timer = setInterval(checkMemory, MEMORY_POLL_MS);
  checkMemory();
  void exited.then(() => stop(new NotChecked('TypeScript stopped unexpectedly')), stop);
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) onAbort();
  try {
    return await Promise.race([stopped, work(api)]);
  } finally {
    clearInterval(timer);
    pidusage.clear();
    signal?.removeEventListener('abort', onAbort);
    child.kill('SIGKILL');
    await exited;
  }
}
