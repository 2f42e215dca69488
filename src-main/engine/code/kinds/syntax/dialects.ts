import {
  goLayout,
  lineLayout,
  phpLayout,
  preprocessorLayout,
  pythonLayout,
  rustLayout,
  scriptLayout,
  type Layout,
} from './layout.ts';
import { setOf } from './tree.ts';

type Types = ReadonlySet<string>;

/** What may differ between two texts of a language that mean the same. Whatever is not listed must be equal. */
export interface Dialect {
  layout(source: string): Layout;
  /** In a file that matches, every comment is read by a compiler or a macro. */
  commentsAreCode?: RegExp;
  /** A file that matches depends on its line numbers, or is not divided into tokens as the grammar thinks. */
  unprovable?: RegExp;
  /** Nodes in which a comma before the closing bracket means nothing. */
  optionalComma?: Types;
  /** As `parent` or `parent.field`: places that take any one expression, so that brackets around it mean nothing. */
  optionalBrackets?: Types;

  /** Functions, whose `body` runs only when they are called. */
  functions?: Types;
  /** The other definitions that may move, at the top of a file. */
  definitions?: Types;
  /** Definitions that exist before anything around them runs. */
  hoisted?: Types;
  /** Definitions whose `body` is a list of members. */
  containers?: Types;
  imports?: Types;
  settings?: Types;
  /** Decorators, annotations and attributes that do not record what they are put on. */
  plainDecorator?: RegExp;
  /** Code that matches means something else in another file. Without it, nothing moves between files. */
  tiedToFile?: RegExp;
}

const python: Dialect = {
  layout: pythonLayout,
  unprovable: /\b(f_lineno|co_firstlineno|getsource(lines)?)\b/,
  optionalComma: setOf('argument_list parameters list dictionary set tuple import_from_statement'),
  optionalBrackets: setOf(
    'return_statement assignment.right augmented_assignment.right if_statement.condition elif_clause.condition while_statement.condition keyword_argument.value pair.value assert_statement',
  ),
  functions: setOf('function_definition lambda'),
  definitions: setOf('class_definition assignment type_alias_statement'),
  containers: setOf('class_definition'),
  imports: setOf('import_statement import_from_statement'),
  settings: setOf('future_import_statement'),
  plainDecorator:
    /^@(\w+\.)?(dataclass|staticmethod|classmethod|(cached_)?property|(lru_)?cache|(async)?contextmanager|final|override|abstractmethod|total_ordering|runtime_checkable)(\([\w\s=,]*\))?$/,
  tiedToFile:
    /(?<!\.)\b__(name|file|package|doc|spec|path|all|getattr|dir|version|import)__\b(?!\(self)|(^|[;:])\s*(global\s|from\s*\.)|\b(_getframe|currentframe)\b/m,
};

const script: Dialect = {
  layout: scriptLayout,
  optionalComma: setOf(
    'arguments formal_parameters array object array_pattern object_pattern named_imports export_clause enum_body tuple_type object_type interface_body type_parameters',
  ),
  optionalBrackets: setOf(
    'return_statement variable_declarator.value arrow_function.body pair.value arguments jsx_expression',
  ),
  functions: setOf(
    'function_declaration generator_function_declaration method_definition arrow_function function_expression generator_function',
  ),
  definitions: setOf(
    'class_declaration abstract_class_declaration lexical_declaration interface_declaration type_alias_declaration enum_declaration',
  ),
  hoisted: setOf(
    'function_declaration generator_function_declaration method_definition interface_declaration type_alias_declaration',
  ),
  containers: setOf('class_declaration abstract_class_declaration'),
  imports: setOf('import_statement'),
  tiedToFile:
    /\bimport\s*[.(]|(?<!\.)\b(__dirname|__filename|require|module|exports)\b|^export\s+default\b|^(export\s+)?declare\b/,
};

const go: Dialect = {
  layout: goLayout,
  commentsAreCode: /^\s*(import\s*\(?\s*)?"C"/m,
  functions: setOf('function_declaration method_declaration func_literal'),
  definitions: setOf('type_declaration const_declaration var_declaration'),
  hoisted: setOf(
    'function_declaration method_declaration type_declaration const_declaration var_declaration',
  ),
  imports: setOf('import_declaration'),
  settings: setOf('package_clause'),
  tiedToFile: /\bruntime\.Caller|^func main\b|\/\/go:(embed|linkname|generate)/,
};

const STANDARD_DERIVES = '(Debug|Clone|Copy|Default|(Partial)?(Eq|Ord)|Hash|(serde::)?(Des|S)erialize)';

const rust: Dialect = {
  layout: rustLayout,
  // Other macros turn doc comments into help texts, schemas and messages.
  commentsAreCode: new RegExp(
    `\\bderive\\((?!(\\s*${STANDARD_DERIVES}\\s*,?)*\\s*\\))|#\\[(py\\w+|wasm_bindgen|napi|utoipa)|\\$\\w+:meta`,
  ),
  unprovable: /\b(line|column)!/,
  optionalComma: setOf(
    'arguments parameters array_expression field_declaration_list field_initializer_list enum_variant_list use_list type_arguments type_parameters',
  ),
  functions: setOf('function_item closure_expression'),
  definitions: setOf('struct_item enum_item trait_item impl_item type_item const_item static_item'),
  containers: setOf('impl_item mod_item'),
  imports: setOf('use_declaration'),
  settings: setOf('inner_attribute_item'),
  plainDecorator: /^#\[(derive|inline|must_use|allow|expect|cfg|repr|serde|default|non_exhaustive|doc)\b/,
  tiedToFile: /\b(super|self)::|\b(module_path|file|include\w*)!|\btype_name\b|\bfn main\b/,
};

const PLAIN_ANNOTATION = /^@(Override|Suppress\w*|Deprecated|Nullable|No[nt]Null|JvmStatic|Throws)\b/;

const java: Dialect = {
  layout: () => () => '',
  // The compiler turns these escapes into line breaks and comment marks before it looks for comments.
  unprovable: /\\u+00(0[ad]|2[af])/i,
  functions: setOf('method_declaration lambda_expression'),
  hoisted: setOf('method_declaration'),
  containers: setOf('class_declaration interface_declaration record_declaration'),
  plainDecorator: PLAIN_ANNOTATION,
};

const kotlin: Dialect = {
  layout: lineLayout(/^[@?!$]|@$/),
  optionalComma: setOf('value_arguments function_value_parameters class_parameters'),
  functions: setOf('function_declaration'),
  hoisted: setOf('function_declaration'),
  containers: setOf('class_declaration object_declaration'),
  plainDecorator: PLAIN_ANNOTATION,
};

const csharp: Dialect = {
  layout: preprocessorLayout,
  unprovable: /\bCallerLineNumber\b/,
  functions: setOf('method_declaration lambda_expression'),
  hoisted: setOf('method_declaration'),
  containers: setOf('class_declaration struct_declaration namespace_declaration'),
};

const c: Dialect = {
  layout: preprocessorLayout,
  unprovable: /\b__LINE__\b|\bsource_location\b|\?\?\/|\\[ \t]+\r?\n|(\/\/.*|[*/])\\\r?\n/,
};

const ruby: Dialect = {
  layout: lineLayout(/^([([{?:!~^%/&*+-]|::|\*\*|<<|\.\.\.?|=)$/),
  unprovable: /\b__LINE__\b/,
  functions: setOf('method singleton_method'),
  containers: setOf('class module'),
};

const php: Dialect = {
  layout: phpLayout,
  unprovable: /\b(__LINE__|__halt_compiler|getDocComment)\b/i,
  optionalComma: setOf('arguments formal_parameters array_creation_expression'),
  functions: setOf('function_definition method_declaration anonymous_function arrow_function'),
  hoisted: setOf('function_definition method_declaration'),
  containers: setOf('class_declaration trait_declaration'),
};

/** By language id. Components and notebooks have none, since their grammar reads only a part of the file. */
export const DIALECTS: Readonly<Record<string, Dialect | undefined>> = {
  python,
  typescript: script,
  tsx: script,
  javascript: script,
  go,
  rust,
  java,
  kotlin,
  csharp,
  c,
  cpp: c,
  'c-header': c,
  ruby,
  php,
};
