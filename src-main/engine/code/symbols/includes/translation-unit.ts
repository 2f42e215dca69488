import { remember } from '#contract/remember.ts';
import {
  CALL,
  DEFINITION_MARK,
  folderOf,
  foldersAbove,
  INSTANCE,
  isType,
  joinPath,
  nameOf,
  type Chain,
  type Located,
  type SourceFile,
} from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { definitionsIn, definitionsNamed, isMember, locate } from '../located.ts';

const INCLUDE = /^[ \t]*#[ \t]*(?:include|import)[ \t]*(["<])([^">\n]+)/gm;
const COMMENT_OR_STRING = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"/g;
/** Bounds the chains of typedefs, macros and base classes that are followed. */
const MAX_DEPTH = 6;

/** A file's lines, without comments or strings. */
export function readCodeLines(codebase: Codebase, path: string): Promise<string[]> {
  return codebase.once(`code ${path}`, async () =>
    ((await codebase.readText(path)) ?? '')
      .replace(COMMENT_OR_STRING, (text) => text.replace(/[^\n]/g, ''))
      .split('\n'),
  );
}

export async function readCode(codebase: Codebase, { file, definition }: Located): Promise<string[]> {
  return (await readCodeLines(codebase, file.path)).slice(definition.startLine - 1, definition.endLine);
}

export const listWords = (lines: readonly string[]): string[] => lines.join(' ').match(/[A-Za-z_]\w*/g) ?? [];

/** The build's include path is not known, so this is the file beside the includer, or else all whose paths end alike. */
export function findIncluded({ layout }: Codebase, from: string, written: string): string[] {
  const beside = joinPath(folderOf(from), written);
  if (layout.entries.has(beside) && beside !== from) return [beside];
  const ending = `/${written.replace(/^(\.\.?\/)+/, '')}`;
  const matches = (layout.byName.get(nameOf(written)) ?? []).filter(
    (path) => path !== from && `/${path}`.endsWith(ending),
  );
  const above = foldersAbove(from)
    .map((folder) => joinPath(folder, written))
    .find((path) => matches.includes(path));
  return above ? [above] : matches;
}

function listIncludes(codebase: Codebase, path: string): Promise<string[]> {
  return codebase.once(`includes ${path}`, async () =>
    [...((await codebase.readText(path)) ?? '').matchAll(INCLUDE)].flatMap(([, , written = '']) =>
      findIncluded(codebase, path, written),
    ),
  );
}

/** A file and every header that it may include, under any condition. Nothing is parsed. */
export function listVisibleFiles(codebase: Codebase, path: string): Promise<string[]> {
  return codebase.once(`visible ${path}`, async () => {
    const paths = new Set([path]);
    for (const one of paths) for (const included of await listIncludes(codebase, one)) paths.add(included);
    return [...paths];
  });
}

const isRecord = ({ definition }: Located): boolean =>
  definition.kind === 'struct' || definition.kind === 'class';

/** Members of a struct are reached through a value. The constants of a plain enum, and C's nested tags, are not. */
function isInScope(symbol: Located): boolean {
  const { definition } = symbol;
  return (
    !isMember(symbol) || isType(definition) || definition.kind === 'variant' || definition.kind === 'macro'
  );
}

/** What one C or C++ file can see through its includes. Namespaces are ignored, and every `#if` branch is read. */
export class TranslationUnit {
  readonly file: SourceFile;
  readonly codebase: Codebase;
  readonly #named = new Map<string, Promise<Located[]>>();

  constructor(codebase: Codebase, file: SourceFile) {
    this.codebase = codebase;
    this.file = file;
  }

  /** The visible files that hold a word. */
  async listMentions(name: string): Promise<string[]> {
    return this.codebase.mentioning(name, await listVisibleFiles(this.codebase, this.file.path));
  }

  /** Every visible definition and prototype of a name, members included. */
  findAll(name: string): Promise<Located[]> {
    return remember(this.#named, name, async () => {
      const files = await this.codebase.files(await this.listMentions(name));
      return files.flatMap((file) =>
        definitionsNamed(file, name).map((definition) => ({ file, definition })),
      );
    });
  }

  /** What a bare name may mean. */
  async find(name: string): Promise<Located[]> {
    return (await this.findAll(name)).filter(isInScope);
  }

  /** The structs or classes that the value of a chain has. Empty where that cannot be told. */
  async findRecords(file: SourceFile, [head = '', ...steps]: Chain, depth = 0): Promise<Located[]> {
    if (depth > MAX_DEPTH) return [];
    let symbols = head.startsWith(DEFINITION_MARK)
      ? [locate(file, Number(head.slice(1))) ?? []].flat()
      : await this.find(head);
    for (const step of steps) {
      if (step === INSTANCE)
        symbols = symbols.filter(({ definition }) => isType(definition) || definition.kind === 'macro');
      else if (step === CALL) symbols = await this.#follow(symbols, 'result', depth);
      else if (symbols.some(({ definition }) => definition.kind === 'module'))
        symbols = await this.find(step);
      else {
        const records = await this.#follow(symbols, 'value', depth);
        symbols = records.flatMap((record) => this.#listMembers(record, step));
      }
    }
    return this.#follow(symbols, 'value', depth);
  }

  /** False only if the record surely lacks it: not in its text, nor in a macro that it uses, nor in a base class. */
  async mayHaveMember(record: Located, name: string, depth = 0): Promise<boolean> {
    const members = definitionsIn(record);
    if (
      depth > MAX_DEPTH ||
      members.some((one) => one.name === name || /^operator\s*(->|\*|\[)/.test(one.name))
    )
      return true;
    const nested = members.filter((one) => isType(one) && one.kind !== 'enum');
    const lines = (await readCode(this.codebase, record)).filter((_, at) => {
      const line = record.definition.startLine + at;
      return !nested.some(({ startLine, endLine }) => startLine <= line && line <= endLine);
    });
    if (lines.some((line) => /#\s*include/.test(line)) || (await this.#mayExpandTo(lines, name, depth)))
      return true;
    for (const chain of record.definition.supertypes ?? []) {
      const bases = await this.findRecords(record.file, chain);
      if (bases.length === 0) return true;
      for (const base of bases) if (await this.mayHaveMember(base, name, depth + 1)) return true;
    }
    return false;
  }

  async #mayExpandTo(lines: readonly string[], name: string, depth: number): Promise<boolean> {
    const code = lines.join(' ').replace(/\b(struct|union|enum|class)\s+\w+/g, '');
    const words = new Set(listWords([code]));
    if (words.has(name) || depth > MAX_DEPTH) return true;
    // A macro may paste the name together from its argument.
    if (code.includes('##')) return true;
    for (const word of [...words].filter((one) => /[A-Z]/.test(one) || code.includes(`${one}(`))) {
      for (const macro of (await this.find(word)).filter(({ definition }) => definition.kind === 'macro')) {
        const body = (await readCode(this.codebase, macro)).join(' ').replace(word, '');
        if (await this.#mayExpandTo([body], name, depth + 1)) return true;
      }
    }
    return false;
  }

  #listMembers(record: Located, name: string): Located[] {
    return definitionsIn(record)
      .filter((one) => one.name === name)
      .map((definition) => ({ file: record.file, definition }));
  }

  /** Replaces each variable, typedef or function by the records that it leads to. One that leads nowhere spoils them all. */
  async #follow(symbols: Located[], link: 'value' | 'result', depth: number): Promise<Located[]> {
    const records = symbols.filter(isRecord);
    for (const { file, definition } of symbols.filter((one) => !isRecord(one))) {
      const chain = definition[link];
      // `typedef struct point point` only repeats the tag.
      if (definition.kind === 'type' && chain?.join() === definition.name) continue;
      const found = chain ? await this.findRecords(file, chain, depth + 1) : [];
      if (found.length === 0) return [];
      records.push(...found);
    }
    return records;
  }
}
