import { setOf } from '../grouped.ts';

export type Framework = 'svelte' | 'vue' | 'astro' | 'mdx';

/** A name or a dotted chain of names that the markup uses, and its offset in the file. */
export interface MarkupName {
  start: number;
  text: string;
}

const STRINGS =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`|\/\*[^]*?\*\/|\/\/.*|(?<=[(,] ?)\/(?:[^/\\\n]|\\.)+\/\w*/g;
const CHAIN = /(?<![\w$#@/\\]|[^.]\.|\.\s{1,80})[A-Za-z_$][\w$]*(\??\.[A-Za-z_$][\w$]*)*/g;
const KEYWORDS =
  setOf(`abstract accessor as asserts async await break case catch class const continue debugger declare default delete do
  else enum export extends false finally for function global if import in instanceof interface keyof let module
  namespace new null of readonly return satisfies static super switch then this throw true try type typeof using var void
  while with yield`);
/** Where markup binds names of its own, which hide those of the script. */
const BINDERS = [
  /\bas\s([^]{0,300}?(?=[(\n]|\}\s*[<{\n])|.*)/g,
  /,\s?\w+(?=\s?[(}])(?<=#each\b.{0,300})/g,
  /\b(then|catch)\s[^\n<]*/g,
  /(#snippet|\bfunction)\b[^)]*/g,
  /\b(const|let|var)\s[^=]*/g,
  /\blet:\w+(=\{[^}]*)?/g,
  /(\([^()]*\)|(?<![\w$])[\w$]+)\s*=>/g,
  /\bv-for="[^"]*?\s(in|of)\s/g,
  /\s(v-slot|#)[\w:.-]*="[^"]*/g,
];
const COMPONENT_TAG = /(?<=<)[A-Z][\w.]*(?=[\s/>])/g;
const SVELTE_DIRECTIVE = /(?<=\s(use|transition|in|out|animate):)[\w$]+(?=[\s=|/>])/g;
const VUE_EXPRESSION = /(?<=\{\{)[^]{0,2000}?(?=\}\})|(?<=\s(v-|[:@])[\w:.[\]-]+=")[^"]*/g;

function found(text: string, pattern: RegExp): MarkupName[] {
  return [...text.matchAll(pattern)].map(({ index, 0: text }) => ({ start: index, text }));
}

/** What stands in each outermost pair of braces. */
function inBraces(markup: string): MarkupName[] {
  const expressions: MarkupName[] = [];
  let [depth, start] = [0, 0];
  for (const { index, 0: brace } of markup.matchAll(/[{}]/g)) {
    if (brace === '{' && depth++ === 0) start = index + 1;
    if (brace === '}' && depth > 0 && --depth === 0)
      expressions.push({ start, text: markup.slice(start, index) });
  }
  return expressions;
}

function chainsIn({ start, text }: MarkupName): MarkupName[] {
  const code = text.replace(STRINGS, (string) => ' '.repeat(string.length));
  const isKey = (chain: MarkupName): boolean =>
    code[chain.start + chain.text.length] === ':' &&
    /[{,]\s*$/.test(code.slice(Math.max(0, chain.start - 80), chain.start));
  return found(code, CHAIN)
    .filter((chain) => !isKey(chain))
    .map((chain) => ({ ...chain, start: start + chain.start }));
}

/** The script's names that the markup uses, in order. A name that the markup binds anywhere is left out everywhere. */
export function namesInMarkup(markup: string, framework: Framework): MarkupName[] {
  const bound = new Set(
    BINDERS.flatMap((binder) => markup.match(binder) ?? []).flatMap((text) => text.split(/[^\w$]+/)),
  );
  const expressions =
    framework === 'vue'
      ? found(markup, VUE_EXPRESSION)
      : [...inBraces(markup), ...found(markup, SVELTE_DIRECTIVE)];
  return [...expressions, ...found(markup, COMPONENT_TAG)]
    .flatMap(chainsIn)
    .filter(({ text }) => {
      const [head = ''] = text.split(/[?.]/);
      return !KEYWORDS.has(head) && !bound.has(head);
    })
    .sort((a, b) => a.start - b.start);
}
