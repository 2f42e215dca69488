import { LRUCache } from 'lru-cache';
import type { FileVersion, Side } from '#contract/change.ts';
import type { Finding } from '#contract/finding.ts';
import type { DiffedFile, FileTexts } from '../../change/index.ts';
import { decodePath, isBinary, kindOfMode, LARGEST_COMPARED_BYTES } from '../../git/index.ts';
import { decodeText } from '../../platform/text/index.ts';
import { MASK, maskSecrets, type WithheldPaths } from '../../platform/secrets/index.ts';
import { withoutNotebookOutputs } from './notebook.ts';
import { pathOn, snapshotOn, type Subject } from './subject.ts';

const MAX_FILE_BYTES = 4 * 1024 * 1024;
const PATH_BEFORE_LINE = /(?<=[\s(])[^\s(]+(?=:\d)/g;
/** A signature may end before the closing quote. */
const STRING_LITERAL = /(["'`])(.*?)(\1|…?$)/g;
const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;

/** `reason` is a phrase that can follow a path and a colon. */
export type Unreadable = { reason: string };

/** By content id, which means the same in every repository. */
const maskedTexts = new LRUCache<string, string>({
  maxSize: MAX_CACHED_CHARACTERS,
  sizeCalculation: (text) => text.length + 1,
});

async function maskedOnce(key: string, text: string): Promise<string> {
  const masked = maskedTexts.get(key) ?? (await maskSecrets(text));
  maskedTexts.set(key, masked);
  return masked;
}

/**
 * A subject's files as a model may see them. Each is masked whole, since a secret that is cut short or put
 * behind a diff's marks can no longer be recognised. Masking moves no line.
 */
export class Source {
  readonly subject: Subject;
  readonly #withheld: WithheldPaths;
  readonly #otherNames = new Map<string, string>();
  #withheldChanged: string[] | undefined;

  constructor(subject: Subject, withheld: WithheldPaths) {
    this.subject = subject;
    this.#withheld = withheld;
    for (const { path, oldPath } of subject.change?.files ?? []) {
      if (oldPath !== undefined) this.#otherNames.set(path, oldPath).set(oldPath, path);
    }
  }

  /** Why nothing from a file is sent, or null if it may be. Renaming a file does not expose it. */
  readonly whyWithheld: WithheldPaths = (path) => {
    const other = this.#otherNames.get(path);
    return this.#withheld(path) ?? (other === undefined ? null : this.#withheld(other));
  };

  /** A check's finding can quote a second file, as a broken call quotes the definition. It then names that file. */
  whyFindingWithheld({ path, source, body }: Pick<Finding, 'path' | 'source' | 'body'>): string | null {
    const own = this.whyWithheld(path);
    if (own !== null || source !== 'static') return own;
    const changed = (this.#withheldChanged ??= (this.subject.change?.files ?? [])
      .flatMap((file) => [file.path, file.oldPath ?? []].flat())
      .filter((name) => this.whyWithheld(name) !== null));
    const named = [...changed.filter((name) => body.includes(name)), ...(body.match(PATH_BEFORE_LINE) ?? [])];
    const other = named.find((name) => this.whyWithheld(name) !== null);
    return other === undefined ? null : `it quotes ${other}, ${this.whyWithheld(other)}`;
  }

  changedFile(path: string): DiffedFile | undefined {
    const tipPath = pathOn(this.subject, 'tip', path);
    return this.subject.change?.files.find((file) => file.path === tipPath);
  }

  async read(side: Side, path: string): Promise<{ text: string } | Unreadable> {
    const entries = await snapshotOn(this.subject, side).list();
    const entry = entries.get(path) ?? entries.get(pathOn(this.subject, side, path));
    if (!entry) return { reason: this.subject.change ? `no such file at the ${side}` : 'no such file' };
    return this.#text(entry.path, entry, true);
  }

  /** The index reads files unmasked, so a string in a signature is kept only if the masked file holds it. */
  async maskSignature(side: Side, path: string, signature: string): Promise<string> {
    if (!/["'`]/.test(signature)) return signature;
    const read = await this.read(side, path);
    const holds = (text: string): boolean =>
      'text' in read && text.split(/[\s()[\]]+/).every((word) => read.text.includes(word));
    return signature.replace(STRING_LITERAL, (literal, open: string, text: string, close: string) =>
      holds(text) ? literal : open + MASK + close,
    );
  }

  /** Both sides of a changed file, for `formatHunks`. A side that does not exist is empty. */
  texts(file: DiffedFile): Promise<FileTexts | Unreadable> {
    return this.#texts(file, true);
  }

  /** As `texts`, without the cost of masking: for measuring, never for sending. */
  unmaskedTexts(file: DiffedFile): Promise<FileTexts | Unreadable> {
    return this.#texts(file, false);
  }

  async #texts(file: DiffedFile, mask: boolean): Promise<FileTexts | Unreadable> {
    const base = file.base ? await this.#text(file.oldPath ?? file.path, file.base, mask) : { text: '' };
    if ('reason' in base) return base;
    const tip = file.tip ? await this.#text(file.path, file.tip, mask) : { text: '' };
    return 'reason' in tip ? tip : { base: base.text, tip: tip.text };
  }

  async #text(path: string, version: FileVersion, mask: boolean): Promise<{ text: string } | Unreadable> {
    const reason = this.whyWithheld(path);
    if (reason !== null) return { reason };
    const { mode, contentId } = version;
    if (kindOfMode(mode) === 'submodule') return { text: `Subproject commit ${contentId}\n` };
    // The tip's repository reaches the base's objects too, and those of a captured working tree.
    const content = await this.subject.tip.repo.blobs.read(contentId);
    if (isBinary(content)) return { reason: 'a binary file' };
    const isNotebook = /\.ipynb$/i.test(path) && content.length <= LARGEST_COMPARED_BYTES;
    const shown = isNotebook ? Buffer.from(withoutNotebookOutputs(decodeText(content))) : content;
    if (shown.length > MAX_FILE_BYTES) return { reason: 'larger than 4 MB' };
    const text = kindOfMode(mode) === 'symlink' ? decodePath(shown) : decodeText(shown);
    return { text: mask ? await maskedOnce(`${contentId} ${isNotebook}`, text) : text };
  }
}
