/** From TypeScript's own libraries, where the `globals` package lists only what exists at run time. */
const GLOBAL_TYPES =
  /^(Awaited|Partial|Required|Readonly\w*|Record|Pick|Omit\w*|Exclude|Extract|NonNullable|\w*Parameters|(Return|Instance|This|ThisParameter)Type|NoInfer|(Upper|Lower)case|(Unc|C)apitalize|(Promise|Array|ArrayBuffer)Like|(Async)?(Iterable|IterableIterator|Iterator|Generator|Disposable)|Promise\w+|Property(Key|Descriptor)|(Request|Response|Headers|Body)(Init|Info)|ErrorOptions|NodeJS|JSX|React|Deno|Bun)$/;

let known: Promise<Set<string>> | undefined;

async function loadGlobals(): Promise<Set<string>> {
  const { builtin, browser, node, worker, jest, mocha, vitest } = (await import('globals')).default;
  return new Set(
    [builtin, browser, node, worker, jest, mocha, vitest].flatMap((names) => Object.keys(names)),
  );
}

/** Whether some common runtime has this name without an import. */
export async function isGlobal(name: string): Promise<boolean> {
  return GLOBAL_TYPES.test(name) || (await (known ??= loadGlobals())).has(name);
}
