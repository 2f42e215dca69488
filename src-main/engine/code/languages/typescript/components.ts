import type { Extractor } from '../language.ts';
import { blank } from '../source-text.ts';
import { namesInMarkup, type Framework } from './markup.ts';

// Comments are matched so that a script inside one is passed over. Attribute values may hold `>`.
const SCRIPT =
  /<!--[^]*?-->|(?<=^|>)([ \t]*<script(?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?>)([^]*?)<\/script\s*>/gm;
const OTHER_CONTENT =
  /\blang=["']?(?![jt]s["'\s>]|typescript)\w|\btype=["']?(?!module|text\/(java|type)script)\w/;

const FRONT_MATTER = /^(\s*---\r?\n)([^]*?\n)---/;
/** In MDX, a paragraph that starts with one of these words is code, unless it is in a fenced example. */
const MDX_CODE = /^[ \t]*(`{3,}|~{3,})[^]*?^[ \t]*\1|^((?:import|export) (?:.+\r?\n?)+)/gm;

/** Where each piece of code starts, with its text. */
function findScripts(text: string, framework: Framework): [start: number, code: string][] {
  if (framework === 'mdx')
    return [...text.matchAll(MDX_CODE)].flatMap(({ index, 2: code }) => (code ? [[index, code]] : []));
  const [, opening = '', frontMatter] = (framework === 'astro' && FRONT_MATTER.exec(text)) || [];
  const scripts: [number, string][] = frontMatter ? [[opening.length, frontMatter]] : [];
  for (const { index, 1: tag, 2: code } of text.matchAll(SCRIPT)) {
    const isInFrontMatter = index < opening.length + (frontMatter?.length ?? 0);
    if (tag && code && !isInFrontMatter && !OTHER_CONTENT.test(tag)) scripts.push([index + tag.length, code]);
  }
  return scripts;
}

/** Puts each name that the markup uses where it stands, as a statement, so that the script's grammar reads it. */
function withMarkupNames(text: string, framework: Framework): string {
  let [scripts, rest] = ['', ''];
  for (const [start, code] of findScripts(text, framework)) {
    rest += text.slice(scripts.length, start) + blank(code);
    scripts += blank(text.slice(scripts.length, start)) + code;
  }
  // Otherwise a Vue template sees the component's options, and not the script's names.
  if (framework === 'vue' && !/<script\b[^>]*\ssetup\b/.test(text)) return scripts;
  let markup = (rest + text.slice(rest.length))
    .replace(SCRIPT, blank)
    .replace(/<style\b[^]*?(<\/style\s*>|$)/g, blank);
  if (framework === 'mdx') markup = markup.replace(/(`+)[^]*?\1/g, blank);
  const room = scripts + blank(text.slice(scripts.length));
  const between = (start: number, end: number): string => room.slice(start, end).replace(/^ /, ';');
  let kept = '';
  for (const { start, text: name } of namesInMarkup(markup, framework)) {
    if (start <= kept.length) continue;
    kept += between(kept.length, start).replace(/ $/, ';') + name;
  }
  return kept + between(kept.length, room.length);
}

/** Reads the scripts of a component or page where they stand, and the names in its markup. */
export function componentExtractor(script: Extractor, framework: Framework): Extractor {
  return {
    ...script,
    prepare(text) {
      const code = withMarkupNames(text, framework);
      return script.prepare?.(code) ?? code;
    },
    extract(root, builder) {
      script.extract(root, builder);
      // The compiler supplies the component itself.
      if (!builder.exports?.some(({ name }) => name === 'default'))
        builder.exports?.push({ name: 'default', value: undefined });
    },
  };
}
