import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Blob, Repository } from 'es-git';

const MEGABYTE = 1024 * 1024;
const LONGEST_TURN_MS = 10;
const MAX_BYTES_PER_HANDLE = 8 * MEGABYTE;
const MAX_HELD_BYTES = 12 * MEGABYTE;
/** What a blob costs beyond its content. */
const BYTES_PER_BLOB = 1024;

/** One opening of the repository, with what has been read through it. */
interface Handle {
  repository: Repository;
  blobs: Map<string, Blob>;
  size: { bytes: number };
}

/**
 * Reads blobs in this process. es-git frees no object until the garbage collector takes its repository, and the
 * collector cannot see their size. So the repository is opened anew every few megabytes. Once too much is waiting to
 * be collected, nothing more is read until `release`, which also lets the pack files and their caches go.
 */
export class Libgit2 {
  readonly #gitDir: string;
  #handle: Promise<Handle | null> | undefined;
  #heldBytes = 0;
  #isFull = false;
  readonly #collected = new FinalizationRegistry<Handle['size']>(({ bytes }) => (this.#heldBytes -= bytes));
  /** When this turn of the event loop first read a blob. */
  #turnStartedAt: number | undefined;

  constructor(gitDir: string) {
    this.#gitDir = gitDir;
  }

  /** Undefined if libgit2 cannot reach the blob, or holds too much to take another. */
  async read(id: string): Promise<Buffer | undefined> {
    if (this.#isFull) return undefined;
    const opening = (this.#handle ??= this.#open());
    const handle = await opening;
    if (!handle) return undefined;
    // libgit2 reads without waiting, so a loop over many files would otherwise hold up every other request.
    while (this.#isTurnSpent()) await nextTurn();
    const content = (handle.blobs.get(id) ?? this.#load(handle, id))?.content();
    if (this.#heldBytes > MAX_HELD_BYTES) this.#isFull = true;
    const isSpent = this.#isFull || handle.size.bytes > MAX_BYTES_PER_HANDLE;
    if (isSpent && this.#handle === opening) this.#handle = undefined;
    return content && Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  }

  /** Lets go of the blobs and of the mapped pack files. The next read opens the repository again. */
  release(): void {
    this.#isFull = false;
    this.#handle = undefined;
  }

  /** Null where libgit2 has no build for this machine, or does not know the repository's format. */
  async #open(): Promise<Handle | null> {
    try {
      const { openRepository } = await import('es-git');
      const repository = await openRepository(this.#gitDir, { noSearch: true });
      const size = { bytes: 0 };
      this.#collected.register(repository, size);
      return { repository, blobs: new Map(), size };
    } catch {
      return null;
    }
  }

  #load({ repository, blobs, size }: Handle, id: string): Blob | undefined {
    if (this.#heldBytes > MAX_HELD_BYTES) return undefined;
    try {
      const blob = repository.getObject(id).peelToBlob();
      const bytes = Number(blob.size()) + BYTES_PER_BLOB;
      size.bytes += bytes;
      this.#heldBytes += bytes;
      blobs.set(id, blob);
      return blob;
    } catch {
      return undefined;
    }
  }

  #isTurnSpent(): boolean {
    if (this.#turnStartedAt === undefined) {
      this.#turnStartedAt = performance.now();
      setImmediate(() => (this.#turnStartedAt = undefined));
    }
    return performance.now() - this.#turnStartedAt > LONGEST_TURN_MS;
  }
}
