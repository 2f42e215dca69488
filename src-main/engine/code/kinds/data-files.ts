import { createScanner, parseTree, type ParseError } from 'jsonc-parser';
import type { FileTexts } from '../../change/index.ts';
import { findDirective } from './syntax/directives.ts';

/** What a program reads in a file, and what only people do. */
interface DataForm {
  data: unknown[];
  comments: string[];
}

export const DATA_FILE = /\.(jsonc?|ya?ml)$/;
const ALLOWS_COMMENTS = /\.jsonc$|(^|\/)([jt]sconfig[^/]*|\.vscode\/[^/]+)\.json$/;
/** Text that a template engine fills in before it is YAML. */
const TEMPLATE = /(?<!\$)\{\{|\{%|<%/;

function readJson(text: string, allowsComments: boolean): DataForm | null {
  const errors: ParseError[] = [];
  parseTree(text, errors, { disallowComments: !allowsComments, allowTrailingComma: allowsComments });
  if (errors.length > 0) return null;
  const form: DataForm = { data: [], comments: [] };
  const scanner = createScanner(text);
  while ((scanner.scan(), scanner.getTokenOffset() < text.length)) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition()).trim();
    if (token.startsWith('/') && !findDirective(token, 'data')) form.comments.push(token);
    else if (token !== '') form.data.push(token);
  }
  return form;
}

/** Keeps each plain scalar as written, since readers disagree on what `no` or `010` is. */
async function readYaml(text: string): Promise<DataForm | null> {
  const { CST, isAlias, isScalar, Lexer, parseAllDocuments, visit } = await import('yaml');
  const documents = parseAllDocuments(text, { schema: 'failsafe', logLevel: 'silent' });
  if (TEMPLATE.test(text) || documents.some(({ errors }) => errors.length > 0)) return null;
  const form: DataForm = { data: [], comments: [] };
  for (const document of documents) {
    form.data.push('document', document.directives.toString());
    visit(document, {
      Node(key, node, { length: depth }) {
        const scalar = isScalar(node) && [node.type === 'PLAIN', node.source];
        form.data.push([
          depth,
          key,
          node.constructor.name,
          node.tag,
          node.anchor,
          isAlias(node) ? node.source : scalar,
        ]);
      },
    });
  }
  let [offset, isScalarNext] = [0, false];
  for (const token of new Lexer().lex(text)) {
    const type: string | null = isScalarNext ? null : CST.tokenType(token);
    if (type === 'comment' && findDirective(token.trimEnd(), 'data')) {
      const around = /.*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0];
      form.data.push([token, offset === 0, around?.trim(), /\n\s*(.*)/.exec(text.slice(offset))?.[1]]);
    } else if (type === 'comment') form.comments.push(token.replace(/\s+/g, ' ').trim());
    isScalarNext = type === 'scalar';
    if (type !== 'scalar' && type !== 'doc-mode' && type !== 'flow-error-end') offset += token.length;
  }
  return form;
}

/** For a JSON or YAML file: all that differs, or null if its data may. */
export async function compareDataFile(
  path: string,
  texts: FileTexts,
): Promise<'comments' | 'formatting' | null> {
  const read = (text: string): DataForm | null | Promise<DataForm | null> =>
    /\.ya?ml$/.test(path) ? readYaml(text) : readJson(text, ALLOWS_COMMENTS.test(path));
  const [before, after] = [await read(texts.base), await read(texts.tip)];
  if (!before || !after || JSON.stringify(before.data) !== JSON.stringify(after.data)) return null;
  return before.comments.join('\n') === after.comments.join('\n') ? 'formatting' : 'comments';
}
