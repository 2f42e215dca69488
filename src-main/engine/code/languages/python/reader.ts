import grammar from 'tree-sitter-python';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { memberOf, resultOf, superOf, type Value } from '../values.ts';
import { assign, readAssignment } from './assignments.ts';
import { PythonContext } from './context.ts';
import { bindTypeParameters, readClass, readFunction, readParameters } from './definitions.ts';
import { readImport } from './imports.ts';
import { keepNotebookCode } from './notebook.ts';
import { readArguments } from './quoted-names.ts';

const EXPECTS_FAILURE = /\b(ImportError|ModuleNotFoundError|AttributeError|NameError|TypeError)\b/;
const COMPUTED_NAMES =
  /\bglobals\(\)[[.]|\bsys\.modules\[__name__\]|^def __getattr__\b|^exec\(|\((globals|locals)\(\)[,)]/m;

/** The bracketed type parameters of a function, class or alias. */
const TYPE_PARAMETERS = /(?<=\b(?:def|class|type) +\w+\[)(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*/g;

/** The grammar rejects a default, as in `[T = int]`. As a union, its names are still read. */
function withoutTypeDefaults(text: string): string {
  return text.replace(TYPE_PARAMETERS, (list) => list.replaceAll('=', '|'));
}

function shapeOf(args: SyntaxNode | undefined): CallShape {
  if (args?.type !== 'argument_list') return { positional: 1 };
  const shape: CallShape = { positional: 0 };
  for (const argument of args.children) {
    if (argument.type === 'keyword_argument') (shape.keywords ??= []).push(argument.children[0]?.text ?? '');
    else if (argument.type.endsWith('_splat')) shape.spread = true;
    else shape.positional += 1;
  }
  return shape;
}

/** Walks statements and expressions. */
class PythonReader extends PythonContext {
  /** The names that functions declare `global`. */
  readonly globals: string[] = [];

  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder, body } = this;
    switch (node.type) {
      case 'identifier':
        // A class's own names are in scope in its body, though not in its methods.
        if (body.kind === 'class' && body.names.has(node.text))
          return builder.member(body.type?.draft.self, node, kind, call);
        return builder.name(node, kind, call);
      case 'attribute': {
        const [object, name] = node.children;
        const on = this.read(object);
        return name && builder.member(on, name, kind, call);
      }
      case 'call':
        return this.#readCall(node);
      case 'await':
      case 'parenthesized_expression':
        return this.read(node.children[0], kind, call);
      case 'keyword_argument':
        return void this.read(node.children[1]);
      case 'expression_statement':
        if (node.children.length === 1 && node.children[0]?.type === 'string') builder.treatAsComment(node);
        break;
      case 'assignment':
        return readAssignment(this, node);
      case 'named_expression':
      case 'for_in_clause':
      case 'for_statement':
        assign(this, node.children[0], node.children[0], undefined);
        node.children.slice(1).forEach((child) => this.read(child));
        return undefined;
      case 'return_statement':
      case 'yield': {
        const value = this.read(node.children[0]);
        if (node.children[0] && node.children[0].type !== 'none')
          body.results?.push(node.has('from') ? undefined : value);
        return undefined;
      }
      case 'with_item': {
        const [manager, target] = node.children[0]?.type === 'as_pattern' ? node.children[0].children : [];
        if (!target) break;
        const entered = resultOf(
          memberOf(this.read(manager), node.parent?.parent?.has('async') ? '__aenter__' : '__enter__'),
        );
        return void assign(this, target.children[0] ?? target, target, entered);
      }
      case 'as_pattern_target':
        return void assign(this, node.children[0] ?? node, node, undefined);
      case 'case_pattern':
        return this.#readCasePattern(node);
      case 'type_alias_statement': {
        const written = node.children[0]?.children[0];
        const isGeneric = written?.type === 'generic_type';
        assign(this, isGeneric ? written.children[0] : written, node, undefined);
        return void builder.scope(() => {
          bindTypeParameters(this, written?.find('type_parameter'));
          this.readChildren(node.children[1]);
        });
      }
      case 'global_statement':
      case 'nonlocal_statement':
        for (const name of node.children) body.names.set(name.text, undefined);
        if (node.type === 'global_statement') this.globals.push(...node.children.map(({ text }) => text));
        return undefined;
      case 'decorated_definition':
      case 'function_definition':
      case 'class_definition': {
        const definition = node.get('definition') ?? node;
        return void (definition.type === 'class_definition' ? readClass : readFunction)(
          this,
          definition,
          node,
        );
      }
      case 'lambda':
      case 'list_comprehension':
      case 'set_comprehension':
      case 'dictionary_comprehension':
      case 'generator_expression':
        return this.#readInnerScope(node);
      case 'import_statement':
      case 'import_from_statement':
        return void readImport(builder, node);
      case 'future_import_statement':
        return undefined;
      case 'try_statement':
      case 'with_statement':
      case 'if_statement':
      case 'conditional_expression':
        this.#noteGuard(node);
        break;
    }
    return this.readChildren(node);
  }

  #readCall(node: SyntaxNode): Value {
    const [callee, args] = node.children;
    if (callee?.end === (callee?.start ?? 0) + 5 && callee.text === 'super') {
      const named = args?.children[0];
      return superOf(named ? this.read(named) : this.body.type?.draft.self);
    }
    const { type, receiver, isOnClass } = this.body;
    const called =
      type && isOnClass && callee && callee.text === receiver
        ? this.builder.use(callee, type.draft.name, type.draft.self, 'call', shapeOf(args))
        : this.read(callee, 'call', shapeOf(args));
    if (callee && args?.type === 'argument_list')
      readArguments(this, callee.source.slice(Math.max(callee.start, callee.end - 20), callee.end), args);
    else this.read(args);
    return resultOf(called);
  }

  #readInnerScope(node: SyntaxNode): undefined {
    const { type, receiver } = this.body;
    this.builder.scope(() =>
      this.within({ kind: 'function', type, receiver, names: new Map() }, () => {
        if (node.type !== 'lambda') return this.readChildren(node);
        readParameters(this, node.get('parameters'), (name, value) => this.builder.local(name.text, value));
        this.read(node.get('body'));
      }),
    );
  }

  /** A bare name captures; a dotted one, or a class, is used. */
  #readCasePattern(node: SyntaxNode): undefined {
    for (const child of node.children) {
      const [first, ...rest] = child.children;
      if (child.type !== 'dotted_name') this.#readCasePattern(child);
      else if (rest.length === 0 && node.type !== 'class_pattern') assign(this, first, first, undefined);
      else rest.reduce((on, name) => this.builder.member(on, name), this.read(first));
    }
  }

  /** Code that tests for a name, or catches its absence, is not broken by it. */
  #noteGuard(node: SyntaxNode): void {
    const [first] = node.children;
    if (!first) return;
    if (node.type === 'try_statement') {
      const catches = node
        .findAll('except_clause')
        .map(({ children }) => (children.length > 1 ? children[0]?.text : ''));
      if (EXPECTS_FAILURE.test(catches.join())) this.builder.tolerate(first);
    } else if (node.type === 'with_statement') {
      if (EXPECTS_FAILURE.test(first.text)) this.builder.tolerate(node);
    } else if ((node.type === 'if_statement' ? first : node).text.includes('hasattr(')) {
      // After `if not hasattr(…): return`, the rest of the block is guarded too.
      for (const [, name = ''] of first.text.matchAll(/hasattr\([^,]+,\s*["'](\w+)/g))
        this.builder.tolerateName(name, {
          source: node.source,
          start: node.start,
          end: (node.parent ?? node).end,
        });
      this.builder.tolerate(
        node.get('consequence') ? { start: node.start, end: node.get('consequence')?.end ?? node.end } : node,
      );
    }
  }
}

export const extractor: Extractor = {
  grammar,
  prepare: withoutTypeDefaults,
  leaves: {
    string: ({ text }) => !/^r?[ft]/i.test(text),
  },
  extract(root, builder) {
    const reader = new PythonReader(builder);
    reader.readChildren(root);
    builder.open =
      COMPUTED_NAMES.test(root.source) || reader.globals.some((name) => !reader.body.names.has(name));
  },
};

export const notebookExtractor: Extractor = {
  ...extractor,
  prepare: (json) => withoutTypeDefaults(keepNotebookCode(json)),
};
