import grammar from 'tree-sitter-ruby';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { RubyContext } from './context.ts';
import { asksFirst, readConstant, readMethod, readParameters, readType } from './definitions.ts';
import { ROOT } from './core.ts';
import { defineBySymbol, methodNamedBy, nameIn, readMacro } from './macros.ts';

const EXPECTS_FAILURE = /\b(NameError|NoMethodError|ArgumentError)\b/;

function shapeOf(args: readonly SyntaxNode[]): CallShape {
  const shape: CallShape = { positional: 0 };
  for (const argument of args) {
    const key = argument.get('key');
    if (key?.type === 'hash_key_symbol' || key?.type === 'simple_symbol')
      (shape.keywords ??= []).push(key.text.replace(/^:/, ''));
    else if (key || /splat|forward/.test(argument.type)) shape.spread = true;
    else if (argument.type !== 'block_argument' && argument.type !== 'heredoc_body') shape.positional += 1;
  }
  return shape;
}

/** Walks statements and expressions. */
class RubyReader extends RubyContext {
  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    switch (node.type) {
      case 'identifier':
        if (this.#isLocal(node)) return builder.lookUp(node.text, node);
        return readMacro(this, node, node.text, [])
          ? undefined
          : resultOf(this.#onSelf(node, 'call', { positional: 0 }));
      case 'self':
        return instanceOf(this.body.type?.self);
      case 'constant':
        return builder.name(node, kind, call);
      case 'scope_resolution': {
        const [scope, name] = [node.get('scope'), node.get('name')];
        return (
          name && builder.member(scope ? this.read(scope) : builder.lookUp(ROOT, node), name, kind, call)
        );
      }
      case 'call':
        return this.#readCall(node);
      case 'pair':
        // `f(name:)` is short for `f(name: name)`.
        if (node.children.length === 1 && node.children[0] && !this.#isLocal(node.children[0]))
          this.#onSelf(node.children[0], 'call');
        break;
      case 'assignment':
      case 'operator_assignment':
        return this.#readAssignment(node);
      case 'method':
      case 'singleton_method':
        return void readMethod(this, node);
      case 'class':
      case 'module':
        return void readType(this, node);
      case 'singleton_class':
        return void this.within({ ...this.body, visibility: 'public' }, () => this.readChildren(node));
      case 'alias': {
        const [name, original] = node.children.map((one) => nameIn(one) ?? one);
        if (name && name.type !== 'global_variable') defineBySymbol(this, node, name, 'method');
        return original && void this.#onSelf(original, 'value');
      }
      case 'block':
      case 'do_block':
      case 'lambda':
        // A method that is defined in a block, as in `included do`, still belongs to the class around it.
        return void builder.scope(() => this.within({ ...this.body }, () => this.readChildren(node)), false);
      case 'block_parameters':
      case 'lambda_parameters':
        return void readParameters(this, node);
      case 'exception_variable':
        return void this.bind(node);
      case 'undef':
        return undefined;
      case 'unary':
        if (node.has('defined?')) builder.tolerate(node);
        break;
      case 'if':
      case 'unless':
      case 'if_modifier':
      case 'unless_modifier':
      case 'conditional':
        if (asksFirst(node)) builder.tolerate(node);
        break;
      case 'rescue':
        if (node.parent && /NameError|NoMethodError/.test(node.get('exceptions')?.text ?? ''))
          builder.tolerate({ start: node.parent.start, end: node.start });
        break;
    }
    for (const child of node.children) {
      if (child.field === 'pattern' && node.type !== 'when') this.bind(child);
      else this.read(child);
    }
    return undefined;
  }

  #isLocal({ text, start }: SyntaxNode): boolean {
    const binding = this.builder.currentScope.find(text, start);
    return binding !== undefined && (binding.from ?? start) >= this.body.start;
  }

  /** Methods are looked up on the object, and never in the modules around its class. */
  #onSelf(name: SyntaxNode, kind: UseKind, call?: CallShape): Value {
    const self = instanceOf(this.body.type?.self);
    return self ? this.builder.member(self, name, kind, call) : this.builder.name(name, kind, call);
  }

  #readCall(node: SyntaxNode): Value {
    const [receiver, method, block] = [node.get('receiver'), node.get('method'), node.get('block')];
    const args = node.get('arguments')?.children ?? [];
    const name = method?.text ?? '';
    if (!receiver && readMacro(this, node, name, args)) return this.read(block);
    if (/^(assert_raises?|raise_error)$/.test(name) && EXPECTS_FAILURE.test(args[0]?.text ?? ''))
      this.builder.tolerate(name === 'raise_error' ? (node.parent?.parent ?? node) : node);

    const named = methodNamedBy(name, args);
    let callee: Value;
    if (name === 'new' && (receiver?.type === 'constant' || receiver?.type === 'scope_resolution')) {
      callee = this.read(receiver, 'call', shapeOf(args));
    } else if (receiver) {
      const on = this.read(receiver);
      callee = method && this.builder.member(on, method, 'call', shapeOf(args));
    } else if (method && method.type !== 'super') {
      callee = this.#onSelf(method, 'call', shapeOf(args));
    }
    // Sending reaches private methods too, as a call on `self` does.
    if (named) this.#onSelf(named, 'value');
    for (const argument of args) this.read(argument);
    this.read(block);
    return resultOf(callee);
  }

  #readAssignment(node: SyntaxNode): Value {
    const [left, right] = [node.get('left'), node.get('right')];
    if (!left) return undefined;
    if (left.type === 'constant' || left.type === 'scope_resolution')
      return void readConstant(this, node, left);
    const value = this.read(right);
    if (node.type === 'operator_assignment' && left.type === 'call') this.read(left);
    else this.bind(left, value);
    return value;
  }
}

export const extractor: Extractor = {
  grammar,
  extract: (root, builder) => new RubyReader(builder).readChildren(root),
};
