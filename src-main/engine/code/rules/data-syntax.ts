import { parse as parseToml, TomlError } from 'smol-toml';
import { nameOf } from '../languages/index.ts';

export interface DataError {
  format: 'JSON' | 'YAML' | 'TOML';
  /** Counted from 1. */
  line: number;
  message: string;
  /** Some readers accept it, such as a repeated key. */
  isTolerated?: boolean;
}

/** Their readers take plain JSON and nothing else. */
const STRICT_JSON = /^(package|composer)\.json$/;
/** Their readers allow a trailing comma. */
const LENIENT_JSON =
  /\.jsonc$|(^|\/)\.(vscode|devcontainer|zed)\/|(^|\/)([jt]sconfig|\.?(eslintrc|oxlintrc|babelrc|swcrc|devcontainer)|babel\.config|biome|deno|turbo|nx|wrangler|typedoc|cspell|renovate|appsettings|launchSettings|pyrightconfig|api-extractor|language-configuration)[^/]*$/;
/** A template's loop or condition, after which nothing can be said of the text. */
const TEMPLATE_LOGIC =
  /\{%|<%[^=]|(?<!\$)\{\{[-~]?\s*([#/]|(if|range|with|end|include|define|template|toYaml)\b)|^\s*(\{\{|#(if|foreach)\b|\[%)/m;
const PLACEHOLDER =
  /\$?\{\{[^\n]{0,200}?\}\}+|<%=[^\n]{0,200}?%>|\$\{[^\n{}]{1,200}\}|\$\(\w+\)|@[\w.]+@|%\(\w+\)[sd]|\$[A-Z_]{2,}/g;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

async function checkJson(text: string, path: string): Promise<DataError | null> {
  const isStrict = STRICT_JSON.test(nameOf(path));
  if (isJson(text)) return null;
  // An empty file holds a place, and a file of one value a line is JSON Lines.
  if (!isStrict && text.split('\n').every((line) => line.trim() === '' || isJson(line))) return null;
  const { visit, printParseErrorCode, stripComments } = await import('jsonc-parser');
  const allowTrailingComma = !isStrict && (LENIENT_JSON.test(path) || stripComments(text) !== text);
  let first: DataError | null = null;
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): void => {
    const words = printParseErrorCode(code).replace(
      /(?<=[a-z])[A-Z]/g,
      (letter) => ` ${letter.toLowerCase()}`,
    );
    const before = text.slice(0, offset).trimEnd();
    const isTrailingComma = before.endsWith(',') && /[\]}]/.test(text.charAt(offset));
    first ??= isTrailingComma
      ? { format: 'JSON', line: lineAt(text, before.length), message: 'Nothing follows this comma' }
      : { format: 'JSON', line: lineAt(text, offset), message: words };
  };
  try {
    visit(
      text,
      { onError },
      { disallowComments: isStrict, allowTrailingComma, allowEmptyContent: !isStrict },
    );
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    first ??= { format: 'JSON', line: 1, message: 'Its brackets are nested too deeply' };
  }
  return first;
}

/** The standard wants the later lines of a bracket or a quote indented, but the common readers do not. */
function isOnlyUnderIndented(
  text: string,
  { message, pos }: { message: string; pos: [number, number] },
): boolean {
  const total = (mark: string): number => text.split(mark).length;
  if (message.includes('sufficiently indented'))
    return total('[') === total(']') && total('{') === total('}');
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  return quote !== undefined && new RegExp(`^[^${quote}]*${quote}[ \\t\\r]*(\\n|$)`).test(text.slice(pos[1]));
}

async function checkYaml(text: string): Promise<DataError | null> {
  const { parseAllDocuments, visit, isAlias, isScalar } = await import('yaml');
  let tolerated: DataError | null = null;
  const at = (offset: number, message: string): DataError => ({
    format: 'YAML',
    line: lineAt(text, offset),
    message,
  });
  // The library's own check of keys takes quadratic time.
  for (const document of parseAllDocuments(text, { prettyErrors: false, uniqueKeys: false })) {
    const error = document.errors.find(({ code }) => code !== 'TAG_RESOLVE_FAILED');
    if (error)
      return isOnlyUnderIndented(text, error)
        ? null
        : at(error.pos[0], error.message.split(/: ["']/)[0] ?? '');
    const anchors = new Set<string>();
    let unknownAlias: DataError | undefined;
    visit(document, {
      Node(_, node) {
        if (node.anchor) anchors.add(node.anchor);
        if (isAlias(node) && !anchors.has(node.source))
          unknownAlias ??= at(node.range?.[0] ?? 0, 'This alias has no anchor above it');
        const keys = new Set<unknown>();
        for (const item of 'items' in node ? (node.items as { key?: unknown }[]) : []) {
          const key = item.key;
          if (!isScalar(key) || key.source === '<<') continue;
          if (keys.has(key.value))
            tolerated ??= { ...at(key.range?.[0] ?? 0, 'This key is repeated'), isTolerated: true };
          keys.add(key.value);
        }
      },
    });
    if (unknownAlias) return unknownAlias;
  }
  return tolerated;
}

function checkToml(text: string): DataError | null {
  try {
    parseToml(text, { integersAsBigInt: true });
    return null;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const message = error.message.split('\n', 1)[0]?.replace('Invalid TOML document: ', '') ?? '';
    return { format: 'TOML', line: error.line, message };
  }
}

const CHECKERS: Record<string, (text: string, path: string) => DataError | null | Promise<DataError | null>> =
  {
    json: checkJson,
    jsonc: checkJson,
    yaml: checkYaml,
    yml: checkYaml,
    toml: checkToml,
  };
const extensionOf = (path: string): string => /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const isDataFile = (path: string): boolean => Object.hasOwn(CHECKERS, extensionOf(path));

/** The first error in a JSON, YAML or TOML file. Null where it has none, or is a template that may have none. */
export async function findDataError(path: string, text: string): Promise<DataError | null> {
  const check = CHECKERS[extensionOf(path)];
  const error = await check?.(text, path);
  if (!check || !error) return null;
  // A template's marks also appear in the strings of ordinary files, so each line is looked at without those.
  const outsideStrings = text.replace(/"(?:\\.|[^"\\\n]){0,2000}"|'[^'\n]{0,2000}'/g, '""');
  if (TEMPLATE_LOGIC.test(outsideStrings) || /^---\r?\n/.test(error.format === 'YAML' ? '' : text))
    return null;
  let number = 0;
  const filled = text.replace(PLACEHOLDER, () => String((number += 1)));
  return filled === text || (await check(filled, path)) ? error : null;
}
