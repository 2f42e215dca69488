import { c } from './c/index.ts';
import { cppLanguages } from './cpp/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { kotlin } from './kotlin/index.ts';
import type { Language } from './language.ts';
import { php } from './php/index.ts';
import { pythonLanguages } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { scriptLanguages } from './typescript/index.ts';

export const LANGUAGES: readonly Language[] = [
  // One entry for each folder.
  ...scriptLanguages,
  ...pythonLanguages,
  java,
  kotlin,
  csharp,
  go,
  rust,
  c,
  ...cppLanguages,
  ruby,
  php,
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
);

const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|testing|testdata|fixtures|__\w+__|[\w.]+[._-][Tt]ests?)\//;
const TEST_NAME = /(^|\/)(tests?[._][^/]*|[^/]*([._-](tests?|spec|test-d)|[a-z0-9](Tests?|Spec|IT))\.\w+)$/;

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')));
}

/** The language that a script's `#!` line names. */
export function languageOfScript(text: string): Language | undefined {
  const [line] = /^#!.*/.exec(text) ?? [];
  return line ? LANGUAGES.find(({ shebang }) => shebang?.test(line)) : undefined;
}

export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path) || (languageOf(path)?.isTestFile?.(path) ?? false);
}
