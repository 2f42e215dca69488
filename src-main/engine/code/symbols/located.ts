import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import {
  DEFINITION_MARK,
  groupedBy,
  isTestFile,
  TOP_LEVEL,
  type Definition,
  type Located,
  type Site,
  type SourceFile,
} from '../languages/index.ts';

const byName = groupedBy(({ name }: Definition) => name);
const byContainer = groupedBy(({ container }: Definition) => container);

export function definitionsNamed({ definitions }: SourceFile, name: string): readonly Definition[] {
  return byName(definitions, name);
}

/** Those written directly inside it. */
export function definitionsIn({ file, definition }: Located): readonly Definition[] {
  return byContainer(file.definitions, definition.index);
}

export function locateAll(file: SourceFile): Located[] {
  return file.definitions.map((definition) => ({ file, definition }));
}

export function locate(file: SourceFile, index: number): Located | undefined {
  const definition = file.definitions[index];
  return definition && { file, definition };
}

export function parentOf({ file, definition }: Located): Located | undefined {
  return locate(file, definition.container);
}

/** The scope in which a definition's own chains are read. */
export function siteOf({ file, definition }: Located): Site {
  return { file, container: definition.container };
}

/** Unique within a snapshot. */
export function keyOf({ file, definition }: Located): string {
  return `${definition.index}:${file.path}`;
}

/** The name of the type or object that it is a member of, wherever it is written. */
export function ownerName({ file, definition }: Located): string | undefined {
  const step = definition.owner?.findLast((one) => !/^\W+$/.test(one));
  if (step?.startsWith(DEFINITION_MARK)) return file.definitions[Number(step.slice(1))]?.name;
  return step ?? file.definitions[definition.container]?.name;
}

/** Whether it is reached through a type or an object, rather than through a module. */
export function isMember(symbol: Located): boolean {
  const { owner, container } = symbol.definition;
  return owner !== undefined || (container !== TOP_LEVEL && parentOf(symbol)?.definition.kind !== 'module');
}

export function containerName(symbol: Located): string | null {
  const parent = parentOf(symbol);
  const names = [parent && fullName(parent), symbol.definition.owner && ownerName(symbol)];
  return names.filter(Boolean).join('.') || null;
}

export function fullName(symbol: Located): string {
  return qualifiedName({ container: containerName(symbol), name: symbol.definition.name });
}

/** For telling whether a type's supertypes changed. */
export function supertypeNames({ definition }: Located): string {
  return (definition.supertypes ?? []).map((chain) => chain.at(-1)).join();
}

/** The name that its users write. */
export function calledName(symbol: Located): string {
  return (symbol.definition.kind === 'constructor' && ownerName(symbol)) || symbol.definition.name;
}

/** The name that it stands for, as in `const run = start` or `const api = { start }`. */
export function aliasedName(symbol: Located): string | undefined {
  const { kind, value, parameters } = symbol.definition;
  const isFixed =
    kind === 'constant' || (kind === 'field' && parentOf(symbol)?.definition.kind === 'constant');
  return isFixed && !parameters && value?.length === 1 ? value[0] : undefined;
}

/** `__len__` or `[Symbol.iterator]`, which the runtime calls without the name being written. */
export function isProtocolName(name: string): boolean {
  return /^__\w+__$|^\[/.test(name);
}

export function isInTest({ file, container }: Site): boolean {
  const definition = file.definitions[container];
  if (!definition) return isTestFile(file.path);
  return definition.test === true || isInTest({ file, container: definition.container });
}

/** The innermost definition that covers a line. */
export function enclosing(file: SourceFile, line: number): Located | undefined {
  const covering = file.definitions.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  // A field that a method assigns lies inside that method, which says more about the line.
  const definition =
    covering.findLast(({ kind }) => kind === 'method' || kind === 'constructor') ?? covering.at(-1);
  return definition && { file, definition };
}

export function describe(symbol: Located): CodeSymbol {
  const { name, kind, line, column, signature, visibility, startLine, endLine } = symbol.definition;
  const container = containerName(symbol);
  return {
    name,
    kind,
    path: symbol.file.path,
    line,
    column,
    container,
    signature,
    visibility,
    startLine,
    endLine,
  };
}
