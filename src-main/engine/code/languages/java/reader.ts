import grammar from 'tree-sitter-java';
import type { UseKind } from '#contract/symbols.ts';
import { INSTANCE, type CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { chainOf, freeName, instanceOf, resultOf, superOf, type Value } from '../values.ts';
import { JavaContext, type NamedType } from './context.ts';
import {
  readAnonymousClass,
  readEnumConstant,
  readFields,
  readMethod,
  readParameters,
  readType,
  TYPE_KINDS,
} from './declarations.ts';
import { dotted, readImport } from './imports.ts';

/** `val` is Lombok's. */
const INFERRED = /^va[rl]$/;

const LITERAL_TYPES: Partial<Record<string, string>> = {
  string_literal: 'String',
  character_literal: 'char',
  decimal_integer_literal: 'int',
  decimal_floating_point_literal: 'double',
  true: 'boolean',
  false: 'boolean',
  class_literal: 'Class',
};

function shapeOf(args: SyntaxNode | undefined): CallShape {
  return { positional: args?.children.length ?? 0 };
}

function lastName(type: SyntaxNode): SyntaxNode {
  const inner = type.type === 'generic_type' ? type.children[0] : type.children.at(-1);
  return inner ? lastName(inner) : type;
}

/** Walks declarations, statements and expressions. */
class JavaReader extends JavaContext {
  /** What the innermost `switch` is about. */
  #subject: Value;

  namedType(node: SyntaxNode, call?: CallShape): NamedType {
    return { name: lastName(node).text, value: this.#readName(node, call ? 'call' : 'type', call) };
  }

  /** A value of the type, unless brackets after the name in `declarator` make it an array. */
  declaredValue(type: SyntaxNode | undefined, declarator?: SyntaxNode): Value {
    if (!type || INFERRED.test(type.text)) return undefined;
    const named = this.#readName(type, 'type');
    return declarator?.get('dimensions') ? undefined : instanceOf(named);
  }

  /** A call of a constructor that does not spell out the type's name. */
  construct(at: SyntaxNode, type: NamedType | undefined, args: SyntaxNode | undefined): void {
    if (type) this.builder.use(at, type.name, type.value, 'call', shapeOf(args));
    this.read(args);
  }

  read(node: SyntaxNode | undefined): Value {
    if (!node) return undefined;
    const { builder, type } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'identifier':
        return builder.name(node);
      case 'type_identifier':
      case 'scoped_type_identifier':
      case 'scoped_identifier':
      case 'generic_type':
        return this.#readName(node, 'type');
      case 'this':
        return instanceOf(type?.draft.self);
      case 'super':
        return superOf(type?.draft.self);
      case 'field_access':
        return this.#readMember(node, node.get('field'), 'value');
      case 'method_invocation': {
        const args = node.get('arguments');
        const shape = shapeOf(args);
        const method = this.#readMember(node, node.get('name'), 'call', shape);
        this.read(node.get('type_arguments'));
        this.#readArguments(args, shape);
        return resultOf(method);
      }
      case 'method_reference':
        if (node.has('new')) return void this.read(first);
        return void builder.member(this.read(first), node.children.at(-1) ?? node, 'call');
      case 'object_creation_expression':
        return this.#readNew(node);
      case 'explicit_constructor_invocation': {
        const keyword = node.get('constructor') ?? node;
        const own = type && { name: type.draft.name, value: type.draft.self };
        this.read(node.get('object'));
        return void this.construct(
          keyword,
          keyword.type === 'this' ? own : type?.parent,
          node.get('arguments'),
        );
      }
      case 'parenthesized_expression':
        return this.read(first);
      case 'cast_expression': {
        const types = node.getAll('type').map((one) => this.declaredValue(one));
        this.read(node.get('value'));
        return types.length === 1 ? types[0] : undefined;
      }
      case 'annotation':
      case 'marker_annotation':
        return this.#readAnnotation(node);
      case 'local_variable_declaration':
      case 'resource':
      case 'instanceof_expression':
        return this.#readLocals(node);
      case 'type_pattern':
      case 'record_pattern_component':
        return void this.#bind(second, this.declaredValue(first));
      case 'catch_formal_parameter': {
        const types = node.find('catch_type')?.children.map((one) => this.declaredValue(one));
        return void this.#bind(node.get('name'), types?.length === 1 ? types[0] : undefined);
      }
      case 'enhanced_for_statement':
        this.read(node.get('value'));
        return void builder.scope(() => {
          this.#bind(node.get('name'), this.declaredValue(node.get('type'), node));
          this.read(node.get('body'));
        });
      case 'lambda_expression':
        return void builder.scope(() => {
          if (first?.type === 'identifier') builder.local(first.text);
          else readParameters(this, first);
          this.read(second);
        });
      case 'switch_expression':
        return this.#readSwitch(node);
      case 'switch_label':
        // A bare label is a constant of the subject's enum, whatever else is in scope.
        for (const label of node.children)
          void (label.type === 'identifier' ? builder.member(this.#subject, label) : this.read(label));
        return undefined;
      case 'block':
      case 'switch_rule':
      case 'for_statement':
      case 'catch_clause':
      case 'try_with_resources_statement':
        return void builder.scope(() => this.readChildren(node));
      case 'labeled_statement':
        return void this.read(second);
      case 'break_statement':
      case 'continue_statement':
      case 'requires_module_directive':
      case 'exports_module_directive':
      case 'opens_module_directive':
        return undefined;
      case 'module_declaration':
        return this.readChildren(node.get('body'));
      case 'package_declaration':
        return void (builder.package = dotted(node.children.at(-1)));
      case 'import_declaration':
        return void readImport(builder, node);
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
      case 'annotation_type_element_declaration':
        return void readMethod(this, node);
      case 'field_declaration':
      case 'constant_declaration':
        return void readFields(this, node);
      case 'enum_constant':
        return void readEnumConstant(this, node);
    }
    const kind = TYPE_KINDS[node.type];
    return kind ? void readType(this, node, kind) : this.readChildren(node);
  }

  /** A type's name, simple or qualified. Arrays and primitives stand for nothing. */
  #readName(node: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    const [first, last] = [node?.children[0], node?.children.at(-1)];
    switch (node?.type) {
      case 'identifier':
      case 'type_identifier':
        return this.builder.name(node, kind, call);
      case 'scoped_identifier':
      case 'scoped_type_identifier':
        return this.builder.member(this.#readName(first, 'type'), last ?? node, kind, call);
      case 'generic_type':
        this.read(last);
        return this.#readName(first, kind, call);
      case 'annotated_type':
        this.read(first);
        return this.#readName(last, kind, call);
      default:
        return void this.read(node);
    }
  }

  #readMember(node: SyntaxNode, name: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    if (!name) return undefined;
    const object = node.get('object');
    // No local hides a method.
    if (!object) return this.builder.use(name, name.text, freeName(name.text), kind, call);
    const on = this.read(object);
    if (name.type === 'this') return instanceOf(on);
    // `A.super` is the interface `A`, or the superclass of the class `A`. Either way `A` has the member.
    return this.builder.member(node.children[1]?.type === 'super' ? instanceOf(on) : on, name, kind, call);
  }

  /** Adds to the call's shape the types that the arguments plainly have, which tell overloads apart. */
  #readArguments(args: SyntaxNode | undefined, shape: CallShape): void {
    const types = (args?.children ?? []).map((argument) => {
      const [type = '', step] = chainOf(this.read(argument)).slice(-2);
      return LITERAL_TYPES[argument.type] ?? (step === INSTANCE && /^\w/.test(type) ? type : '');
    });
    if (types.some(Boolean)) shape.types = types;
  }

  #readNew(node: SyntaxNode): Value {
    const [written, args, body] = [node.get('type'), node.get('arguments'), node.find('class_body')];
    const [outer] = node.children;
    if (!written) return this.readChildren(node);
    const [name, shape] = [lastName(written), shapeOf(args)];
    const type =
      outer && outer.start === node.start
        ? { name: name.text, value: this.builder.member(this.read(outer), name, 'call', shape) }
        : this.namedType(written, shape);
    this.#readArguments(args, shape);
    if (!body) return instanceOf(type.value);
    return void readAnonymousClass(this, body, name, type);
  }

  #readAnnotation(node: SyntaxNode): undefined {
    const type = this.#readName(node.get('name'), 'type');
    for (const argument of node.get('arguments')?.children ?? []) {
      const key = argument.get('key');
      if (key) this.builder.member(type, key, 'call');
      this.read(key ? argument.get('value') : argument);
    }
  }

  #readLocals(node: SyntaxNode): undefined {
    const type = node.get('type') ?? node.get('right');
    if (!type) return this.readChildren(node);
    this.read(node.find('modifiers') ?? node.get('left'));
    const declared = this.declaredValue(type);
    for (const declarator of node.get('declarator') ? node.getAll('declarator') : [node]) {
      const initial = this.read(declarator.get('value'));
      const value = INFERRED.test(type.text) ? initial : declared;
      this.#bind(declarator.get('name'), declarator.get('dimensions') ? undefined : value);
    }
  }

  #readSwitch(node: SyntaxNode): undefined {
    const outer = this.#subject;
    this.#subject = this.read(node.get('condition'));
    this.builder.scope(() => this.readChildren(node.get('body')));
    this.#subject = outer;
  }

  #bind(name: SyntaxNode | undefined, value: Value): void {
    if (name) this.builder.local(name.text, value, { from: name.start });
  }
}

export const extractor: Extractor = {
  grammar,
  leaves: {
    string_literal: () => true,
  },
  extract: (root, builder) => new JavaReader(builder).readChildren(root),
};
