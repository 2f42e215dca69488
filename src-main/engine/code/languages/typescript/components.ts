import type { Extractor } from '../language.ts';
import { blank } from '../source-text.ts';
import { namesInMarkup, type Framework } from './markup.ts';

// Comments are matched so that a script inside one is passed over. Attribute values may hold `>`.
const SCRIPT =
  /<!--[^]*?-->|(?<=^|>)([ \t]*<script(?:\s(?:"[^"]*"|'[^']*'|[^"'>])*)?>)([^]*?)<\/script\s*>/gm;
const OTHER_CONTENT =
  /\blang=["']?(?![jt]s["'\s>]|typescript)\w|\btype=["']?(?!module|text\/(java|type)script)\w/;

function scriptsOnly(text: string): string {
  let kept = '';
  for (const { index, 1: opening, 2: code } of text.matchAll(SCRIPT)) {
    if (opening === undefined || code === undefined || OTHER_CONTENT.test(opening)) continue;
    kept += blank(text.slice(kept.length, index + opening.length)) + code;
  }
  return kept;
}

/** Puts each name that the markup uses where it stands, as a statement, so that the script's grammar reads it. */
function withMarkupNames(text: string, framework: Framework): string {
  const scripts = scriptsOnly(text);
  // Otherwise a Vue template sees the component's options, and not the script's names.
  if (framework === 'vue' && !/<script\b[^>]*\ssetup\b/.test(text)) return scripts;
  const markup = text.replace(SCRIPT, blank).replace(/<style\b[^]*?(<\/style\s*>|$)/g, blank);
  const room = scripts + blank(text.slice(scripts.length));
  const between = (start: number, end: number): string => room.slice(start, end).replace(/^ /, ';');
  let kept = '';
  for (const { start, text: name } of namesInMarkup(markup, framework)) {
    if (start <= kept.length) continue;
    kept += between(kept.length, start).replace(/ $/, ';') + name;
  }
  return kept + between(kept.length, room.length);
}

/** Reads the scripts of a Svelte or Vue component where they stand, and the names in its markup. */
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
