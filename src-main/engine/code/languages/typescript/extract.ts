import type { Extractor } from '../language.ts';
import { blank } from '../source-text.ts';
import { ScriptReader } from './reader.ts';

/** Valid TypeScript that the grammar rejects, and that says nothing about symbols. */
const UNSUPPORTED = [
  /(?<=\bexport\s+)type(?=\s+\*)/g,
  /(?<=[<,]\s*)(in out|in|out)(?= [A-Z]\w*\s*(,|>|=|extends\b))/g,
  /(?<=\bimport\s+)defer(?=\s+\*)/g,
];
/** The grammar rejects `using` with a type, and in a loop. It binds a name just as `const` does. */
const UNSUPPORTED_USING =
  /(?<![\w$.])(await +)?using(?= +(?!(as|in|instanceof|satisfies) )[\w$]+( *:| +of ))/g;
const USING_AS_NAME = /\busing\b(?![ \t]+(?!(as|in|instanceof|of|satisfies)\b)[\p{L}_$])/gu;
/** The grammars take import attributes after an import, and not after an export. */
const EXPORT_ATTRIBUTES =
  /(?<=\bexport\b[^;'"]{1,2000}\bfrom\s*['"][^'"\n]+['"][ \t]*)(with|assert)\s*\{[^{}]*\}/g;
/** In type arguments the grammar takes `import('./a')` for a call. With the same length, a plain name parses. */
const IMPORT_IN_TYPE_ARGUMENTS = /(?<=\w<\s*)(?:typeof )?import\(['"][^'"\n]+['"]\)(?=[\w.]*\s*>\()/g;
/** An `&` that starts no entity. The grammars reject it in JSX text and attributes, and anywhere else `|` parses alike. */
const BARE_AMPERSAND = /&(?![#\w]+;)/g;
const EXPECTED_ERROR = /@ts-(expect-error|ignore)\b.*\n/g;

function withoutUnsupported(text: string): string {
  const rest = UNSUPPORTED.reduce((kept, form) => kept.replace(form, blank), text).replace(
    IMPORT_IN_TYPE_ARGUMENTS,
    (call) => 'any'.padEnd(call.length),
  );
  return rest.includes('using ')
    ? rest.replace(UNSUPPORTED_USING, (words) => 'const'.padEnd(words.length))
    : rest;
}

export function scriptExtractor(grammar: unknown, { typed }: { typed: boolean }): Extractor {
  return {
    grammar,
    leaves: {
      string: () => true,
    },
    prepare: (text) => (typed ? withoutUnsupported(text) : text).replace(EXPORT_ATTRIBUTES, blank),
    disguise: (text) => (text.includes('using') ? text.replace(USING_AS_NAME, 'usinG') : text),
    repair: (text) => text.replace(BARE_AMPERSAND, '|'),
    extract(root, builder) {
      for (const { index, 0: comment } of root.source.matchAll(EXPECTED_ERROR)) {
        builder.tolerate({ start: index, end: index + comment.length });
      }
      new ScriptReader(builder, typed).readFile(root);
    },
  };
}
