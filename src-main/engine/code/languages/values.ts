import { CALL, INSTANCE, SUPER, UNKNOWN_VALUE, type Chain } from './file-symbols.ts';

/** What an expression stands for, while a file is still being read. Undefined is a value that nothing is known of. */
export type Value = Name | Step | Pointer | undefined;

interface Name {
  name: string;
  scope: Scope;
  offset: number;
  binding: Binding | undefined | typeof NOT_LOOKED_UP;
}

interface Step {
  on: Value;
  step: string;
}

interface Pointer {
  pointer: string;
}

export interface Binding {
  value: Value;
  /** The offset from which it can be seen. Undefined for the whole scope. */
  from: number | undefined;
  /** It is another name for a symbol, so that using it is using the symbol. */
  alias: boolean;
}

const MAX_CHAIN_STEPS = 12;
const NOT_LOOKED_UP = null;

/** A name that no local can hide. */
export function freeName(name: string): Value {
  return nameIn(new Scope(undefined, false), name, 0);
}

/** What `name` means at `offset`, to be looked up once the whole file is read. */
export function nameIn(scope: Scope, name: string, offset: number): Value {
  return { name, scope, offset, binding: NOT_LOOKED_UP };
}

export function memberOf(on: Value, name: string): Value {
  return { on, step: name };
}

export function resultOf(callee: Value): Value {
  return callee && { on: callee, step: CALL };
}

export function instanceOf(type: Value): Value {
  return type && { on: type, step: INSTANCE };
}

export function superOf(type: Value): Value {
  return type && { on: type, step: SUPER };
}

export class Scope {
  readonly parent: Scope | undefined;
  /** Whether what is defined here is a local rather than a symbol. */
  readonly isLocal: boolean;
  #bindings: Map<string, Binding[]> | undefined;

  constructor(parent: Scope | undefined, isLocal: boolean) {
    this.parent = parent;
    this.isLocal = isLocal;
  }

  bind(name: string, binding: Binding): void {
    const bindings = (this.#bindings ??= new Map()).get(name) as Binding[] | undefined;
    if (!bindings) this.#bindings.set(name, [binding]);
    else if (binding.from !== undefined) bindings.push(binding);
    // Assigned twice, it could hold either.
    else this.#bindings.set(name, [{ value: undefined, from: undefined, alias: false }]);
  }

  find(name: string, offset: number): Binding | undefined {
    const bindings = this.#bindings?.get(name);
    for (let at = (bindings?.length ?? 0) - 1; at >= 0; at--) {
      const binding = bindings?.[at] as Binding;
      if (binding.from === undefined || binding.from <= offset) return binding;
    }
    return this.parent?.find(name, offset);
  }
}

function bindingOf(value: Name): Binding | undefined {
  if (value.binding === NOT_LOOKED_UP) value.binding = value.scope.find(value.name, value.offset);
  return value.binding;
}

/** Whether it is just a local's name, which is no use of any symbol. Ask once the whole file is read. */
export function isPlainLocal(value: Value): boolean {
  return value !== undefined && 'name' in value && bindingOf(value)?.alias === false;
}

/** Replaces locals by what they hold. Ask once the whole file is read, since a local may be bound after its use. */
export function chainOf(value: Value): Chain {
  if (value && 'name' in value && !bindingOf(value)) return [value.name];
  const steps: string[] = [];
  for (let turns = 0; value && steps.length < MAX_CHAIN_STEPS && turns < 4 * MAX_CHAIN_STEPS; turns++) {
    if ('step' in value) {
      steps.push(value.step);
      value = value.on;
      continue;
    }
    const binding: Binding | undefined = 'name' in value ? bindingOf(value) : undefined;
    if (!binding) {
      steps.push('name' in value ? value.name : value.pointer);
      return steps.reverse();
    }
    value = binding.value;
  }
  return steps[0] === undefined ? [UNKNOWN_VALUE] : [UNKNOWN_VALUE, steps[0]];
}
