import type { FileRole } from '#contract/overview.ts';
import { isTestFile, languageOf } from '../languages/index.ts';

const PROSE = /\.(md|mdx|rst|adoc)$|(^|\/)(README|CHANGELOG|CHANGES|LICEN[CS]E|NOTICE|AUTHORS)(\.txt)?$/i;
const DOCS_FOLDER = /(^|\/)docs?\//i;
/** Often named for the tests that they run or install. */
const SETS_UP_TESTS = /^\.github\/workflows\/|(^|\/)requirements(\/|[^/]*\.(txt|in)$)/;
/** Settings of build and test tools, though written in a programming language. */
const TOOL_SETTINGS =
  /(^|\/)((babel|eslint|jest|karma|playwright|postcss|prettier|rollup|tailwind|tsup|vite|vitest|webpack)(\.[\w-]+)?\.conf(ig)?(\.[\w-]+)?|\.\w+rc)\.[cm]?[jt]s$/;
/** Source that Assay has no parser for. */
const UNPARSED_CODE = /\.(svelte|vue|astro|swift|scala|dart|exs?|erl|hs|lua|zig|mm?|pyx|sql|sh|bash|ps1)$/i;

export function roleOf(path: string): FileRole {
  if (PROSE.test(path)) return 'docs';
  if (isTestFile(path) && !SETS_UP_TESTS.test(path)) return 'test';
  if (TOOL_SETTINGS.test(path)) return 'other';
  if (languageOf(path) || UNPARSED_CODE.test(path)) return 'code';
  return DOCS_FOLDER.test(path) ? 'docs' : 'other';
}
