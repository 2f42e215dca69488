import { blank } from '../source-text.ts';

const COMMENT = String.raw`(?:[ \t]*(?://.*|/\*.*?\*/))?`;
/** Each half has its brace inside a conditional of its own, which no grammar can pair. */
const LINKAGE_GUARD = new RegExp(
  String.raw`^#[ \t]*if.*__cplusplus.*\s+(?:extern\s*"C"\s*\{|\};?)${COMMENT}\s*#[ \t]*endif`,
  'gm',
);
const BEFORE_CLASS_NAME =
  /(?<=\b(?:class|struct) )[A-Z][A-Z\d]*_\w+(?:\([^()\n]*\))?(?= \w+\s*(?:final\b|\{|:[^:]))/g;
const BEFORE_DECLARATION =
  /(?<=^[ \t]*(?:(?:static|extern|inline|virtual|friend) )*)(?:[A-Z][A-Z\d_]*(?:API|EXPORT|EXTERN|INLINE|PUBLIC|CONSTEXPR\d*|NODISCARD|NORETURN|DEPRECATED|UNUSED)\s+)+(?=[A-Za-z_])/gm;
/** Any macro before what is already a whole function head, with a type and a name. */
const BEFORE_FUNCTION =
  /^[A-Z][A-Z\d]*_[A-Z\d_]+(?= +(?!const +[\w*]+ *\(|operator\b)(?:const |struct |unsigned )*\w+[ *]+\(?\w+\)? *\()/gm;
const ALONE = /^[ \t]*(?:Q_OBJECT|(?=\w*(?:BEGIN|END))[A-Z_]*(?:NAMESPACE|DECLS|EXTERN_C)[A-Z_]*)[ \t\r]*$/gm;
const MACRO = String.raw`_*[A-Z][A-Z\d]*_[A-Z\d_]+`;
const ARGUMENTS = String.raw`\((?:[^()]|\([^()]*\))*\)`;
const AFTER_DECLARATOR = new RegExp(
  String.raw`(?<=\)(?: const)?)(?:\s+${MACRO}(?:${ARGUMENTS})?)+(?=\s*[;{:])|(?<=\w)\s+[A-Z_]*GUARDED_BY${ARGUMENTS}`,
  'g',
);
const CONTINUED_MACRO = /^[ \t]*#[ \t]*define\b(?:.*\\\r?\n)+.*/gm;
const LONGEST_HEAD = 600;

/** Whether the text up to `offset` is a statement or a directive, where a macro after a `)` is real code. */
function isInStatement(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - LONGEST_HEAD), offset);
  if (/(^|\n)[ \t]*#.*$|\\\r?\n.*$/.test(before)) return true;
  const code = before
    .replace(/\/\*[^]*?\*\/|\/\/.*|^[ \t]*#.*/gm, '')
    .replace(new RegExp(ARGUMENTS, 'g'), '()');
  const head = code.slice(Math.max(...[';', '{', '}'].map((mark) => code.lastIndexOf(mark))) + 1);
  return /\b(if|for|while|else|return)\b|[=?]/.test(head) || !/[\w>][\s*&]+\w|~\w/.test(head);
}

/** Blanks the macros that only decorate a declaration. The grammars lose the whole declaration over them. */
export function blankAnnotations(text: string): string {
  return (
    [LINKAGE_GUARD, BEFORE_CLASS_NAME, BEFORE_DECLARATION, BEFORE_FUNCTION, ALONE]
      .reduce((result, pattern) => result.replace(pattern, blank), text)
      // The grammars end a macro at the first comment in it.
      .replace(CONTINUED_MACRO, (macro) =>
        macro.replace(/\/\*[^]*?\*\//g, (comment) => comment.replace(/[^\n\r\\]/g, ' ')),
      )
      .replace(AFTER_DECLARATOR, (macro: string, offset: number, whole: string) =>
        isInStatement(whole, offset) ? macro : blank(macro),
      )
  );
}
