interface TypeName {
  type: string;
  named: boolean;
}

interface Slot {
  multiple: boolean;
  types: TypeName[];
}

/** An entry of a grammar's `node-types.json`. */
interface TypeInfo extends TypeName {
  fields?: Record<string, Slot>;
  children?: Slot;
  subtypes?: TypeName[];
}

/** The places that a node of one type has for its children. A set of them is a mask: bit `n` is `fields[n]`. */
export interface Places {
  /** Undefined is the place of the children that fill no field. */
  fields: (string | undefined)[];
  /** Those that hold one child at most. */
  single: number;
  /** Those that a child of this type can fill. */
  takenBy(type: string): number;
}

/** What a grammar says about the children of its nodes, which mostly tells a child's field without asking the tree. */
export class FieldTable {
  readonly #types: Map<string, TypeInfo>;

  constructor(grammar: unknown) {
    const { nodeTypeInfo = [] } = grammar as { nodeTypeInfo?: TypeInfo[] };
    this.#types = new Map(nodeTypeInfo.filter(({ named }) => named).map((info) => [info.type, info]));
  }

  /** Whether a node of this type is made of other named nodes, rather than of text. */
  isComposite(type: string): boolean {
    return this.#slotsOf(type).length > 0;
  }

  /** Undefined for a type that has no fields. */
  placesIn(type: string): Places | undefined {
    const slots = this.#slotsOf(type);
    if (this.#types.has(type) && slots.every(([field]) => field === undefined)) return undefined;
    const maskOf = (test: (slot: Slot) => boolean): number =>
      slots.reduce((mask, [, slot], bit) => (test(slot) ? mask | (1 << bit) : mask), 0);
    return {
      fields: slots.map(([field]) => field),
      single: maskOf(({ multiple }) => !multiple),
      takenBy: (child) => maskOf(({ types }) => this.#covers(types, child)),
    };
  }

  #slotsOf(type: string): [string | undefined, Slot][] {
    const { fields = {}, children } = this.#types.get(type) ?? {};
    return children ? [...Object.entries(fields), [undefined, children]] : Object.entries(fields);
  }

  #covers(types: TypeName[] | undefined, child: string): boolean {
    return (types ?? []).some(
      ({ type, named }) => named && (type === child || this.#covers(this.#types.get(type)?.subtypes, child)),
    );
  }
}
