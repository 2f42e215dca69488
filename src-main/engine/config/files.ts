import { posix } from 'node:path';
import { type TreeEntry } from '../git/index.ts';
import { decodeText, isGarbled } from '../platform/text/index.ts';
import { invalidConfig } from './problems.ts';
import type { FileSource } from './types.ts';

const LARGEST_BYTES = 1_000_000;
const MOST_LINKS = 8;

export type TextFile = { text: string; realPath: string } | { unreadable: string };

/** The same for every spelling of a YAML file's name. */
export const yamlName = (name: string): string => name.toLowerCase().replace(/\.yml$/, '.yaml');

/** With line endings and spaces normalised. */
export function toConfigText(content: Buffer): { text: string } | { unreadable: string } {
  if (content.length > LARGEST_BYTES) return { unreadable: 'is larger than 1 MB' };
  const text = decodeText(content);
  if (text.includes('\0')) return { unreadable: 'is not text, or is UTF-16 without a byte-order mark' };
  if (isGarbled(content)) return { unreadable: 'is in an encoding other than UTF-8' };
  // Text pasted from a web page has no-break spaces, which neither YAML nor Markdown takes for spaces.
  return { text: text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ') };
}

/** One snapshot's files, found whatever their letter case. It remembers what was read. */
export class ConfigFiles {
  readonly paths: string[];
  readonly used = new Set<string>();
  /** Files that were asked for and exist, but could not be read as text. */
  readonly unread = new Set<string>();
  readonly #source: FileSource;
  readonly #entries: ReadonlyMap<string, TreeEntry>;

  constructor(source: FileSource, entries: ReadonlyMap<string, TreeEntry>) {
    this.#source = source;
    this.#entries = entries;
    this.paths = [...entries.keys()];
  }

  static async of(source: FileSource): Promise<ConfigFiles> {
    return new ConfigFiles(source, await source.list());
  }

  matching(pattern: RegExp): string[] {
    return this.paths.filter((path) => pattern.test(path));
  }

  /** The one YAML file at `path`, under either ending. It is an error if both exist. */
  findYaml(path: string): string | undefined {
    const wanted = yamlName(path);
    const [found, second] = this.paths.filter((other) => yamlName(other) === wanted);
    if (second === undefined) return found;
    throw invalidConfig([{ path: second, text: `${found} exists too.` }], 'Keep one of the two.');
  }

  /** A symlink is followed within the snapshot, and never onto the disk. */
  async read(path: string): Promise<TextFile> {
    let realPath = path;
    for (let links = 0; links <= MOST_LINKS; links += 1) {
      this.used.add(realPath);
      const content = await this.#source.read(realPath);
      if (!content) break;
      if (this.#entries.get(realPath)?.kind === 'file') {
        const file = toConfigText(content);
        if ('unreadable' in file) this.unread.add(path);
        return { ...file, realPath };
      }
      if (posix.isAbsolute(content.toString())) break;
      realPath = posix.join(posix.dirname(realPath), content.toString());
    }
    return { unreadable: 'is a link that leads to no file in the repository' };
  }

  async require(path: string): Promise<string> {
    const file = await this.read(path);
    if ('text' in file) return file.text;
    throw invalidConfig([{ path, text: `The file ${file.unreadable}.` }], 'Save it as a UTF-8 text file.');
  }
}
