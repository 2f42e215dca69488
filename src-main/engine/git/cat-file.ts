import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { AssayError } from '#contract/errors.ts';
import type { Git } from './run.ts';

interface Request {
  id: string;
  resolve: (content: Buffer) => void;
  reject: (error: AssayError) => void;
}

/** Git's defaults suit a command that soon ends: they let it keep 96 MB of objects, and map every pack whole. */
const MEMORY_LIMITS = [
  'core.deltaBaseCacheLimit=8m',
  'core.packedGitWindowSize=1m',
  'core.packedGitLimit=8m',
];

function missingObject(id: string): AssayError {
  return new AssayError('OBJECT_MISSING', `Git could not read object ${id}.`, {
    hint: 'In a partial clone, check that the remote can be reached. Otherwise run `git fsck`.',
  });
}

function closed(): AssayError {
  return new AssayError('CHANGE_CLOSED', 'This review has been closed.', {
    hint: 'Choose the change again.',
  });
}

/** One `git cat-file --batch`, started on the first read and again after it ends. */
export class CatFile {
  readonly #git: Git;
  #child: ChildProcessWithoutNullStreams | undefined;
  #waiting: Request[] = [];
  #chunks: Buffer[] = [];
  #buffered = 0;
  /** Set between an object's header and its content. */
  #size: number | undefined;
  #closed = false;

  constructor(git: Git) {
    this.#git = git;
  }

  read(id: string): Promise<Buffer> {
    // Work that outlives its change would otherwise start a process that nothing ever stops.
    if (this.#closed) return Promise.reject(closed());
    const child = (this.#child ??= this.#start());
    return new Promise((resolve, reject) => {
      this.#waiting.push({ id, resolve, reject });
      child.stdin.write(`${id}\n`);
    });
  }

  close(): void {
    this.#closed = true;
    this.#child?.stdin.end();
  }

  stopIfIdle(): void {
    if (this.#waiting.length > 0) return;
    this.#child?.stdin.end();
    this.#child = undefined;
    this.#keep(Buffer.alloc(0));
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.#git.spawn([
      ...MEMORY_LIMITS.flatMap((limit) => ['-c', limit]),
      'cat-file',
      '--batch',
    ]);
    child.stderr.resume();
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk));
    const ended = (): void => {
      if (this.#child !== child) return;
      this.#child = this.#size = undefined;
      this.#keep(Buffer.alloc(0));
      for (const request of this.#waiting.splice(0)) request.reject(missingObject(request.id));
    };
    return child.on('error', ended).on('close', ended);
  }

  #receive(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#size !== undefined && this.#buffered <= this.#size) return;

    let rest = Buffer.concat(this.#chunks);
    for (;;) {
      const end = this.#size ?? rest.indexOf('\n');
      if (end < 0 || end >= rest.length) break;
      this.#accept(rest.subarray(0, end));
      rest = rest.subarray(end + 1);
    }
    this.#keep(rest);
  }

  #accept(record: Buffer): void {
    if (this.#size !== undefined) {
      this.#size = undefined;
      this.#waiting.shift()?.resolve(record);
      return;
    }
    const size = record.toString().split(' ')[2];
    if (size !== undefined) {
      this.#size = Number(size);
      return;
    }
    const request = this.#waiting.shift();
    request?.reject(missingObject(request.id));
  }

  #keep(rest: Buffer): void {
    this.#chunks = [rest];
    this.#buffered = rest.length;
  }
}
