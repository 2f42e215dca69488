import {
  CALL,
  DEFINITION_MARK,
  EXTERNAL,
  IMPORT_MARK,
  INSTANCE,
  isCallable,
  isType,
  SUPER,
  UNKNOWN,
  UNKNOWN_VALUE,
  type Chain,
  type Meaning,
  type Site,
  type Usage,
} from '../../languages/index.ts';
import { locate } from '../located.ts';
import { found, symbolsOf } from './meanings.ts';
import { lookUpMember } from './members.ts';
import { lookUpInModule, lookUpName } from './scopes.ts';
import { Walk } from './walk.ts';

function usageBefore(next: string | undefined, last: Usage): Usage {
  if (next === undefined) return last;
  if (next === CALL) return 'call';
  return next === INSTANCE || next === SUPER ? 'type' : 'qualifier';
}

/** Follows one chain through scopes, imports and types. */
export class ChainWalk extends Walk {
  async evaluate(site: Site, chain: Chain, usage: Usage = 'value'): Promise<Meaning> {
    let meaning = await this.#start(site, chain[0] ?? UNKNOWN_VALUE, usageBefore(chain[1], usage));
    for (let at = 1; at < chain.length; at++) {
      const step = chain[at] as string;
      if (step === CALL) meaning = await this.#resultOf(meaning);
      else if (step === INSTANCE || step === SUPER) meaning = this.#instanceOf(meaning, step === SUPER);
      else {
        const isBuiltIn = symbolsOf(meaning).some(
          ({ file, definition }) => definition.kind === 'class' && file.language.classMembers?.test(step),
        );
        meaning = await this.member(meaning, step, usageBefore(chain[at + 1], usage));
        if (isBuiltIn && meaning.kind === 'missing') meaning = EXTERNAL;
      }
    }
    return meaning;
  }

  async member(of: Meaning, name: string, usage: Usage = 'value'): Promise<Meaning> {
    switch (of.kind) {
      case 'module':
        return lookUpInModule(this, of.module, name, usage);
      case 'symbols':
        return lookUpMember(this, of.symbols, name, usage, false);
      case 'instance': {
        const meaning = await lookUpMember(this, of.types, name, usage, of.supertypesOnly === true);
        return meaning.kind === 'symbols' ? { ...meaning, onInstance: true } : meaning;
      }
      default:
        return of.kind === 'unknown' ? UNKNOWN : of;
    }
  }

  async #start(site: Site, head: string, usage: Usage): Promise<Meaning> {
    if (head === UNKNOWN_VALUE) return UNKNOWN;
    const index = /^.\d+$/.test(head) ? Number(head.slice(1)) : -1;
    const symbol = head.startsWith(DEFINITION_MARK) ? locate(site.file, index) : undefined;
    if (symbol) return found([symbol]);
    const imported = head.startsWith(IMPORT_MARK) ? site.file.imports[index] : undefined;
    return imported ? this.imported(site, imported, usage) : lookUpName(this, site, head, usage);
  }

  #instanceOf(type: Meaning, supertypesOnly: boolean): Meaning {
    if (type.kind === 'missing') return EXTERNAL;
    if (type.kind === 'symbols') return { kind: 'instance', types: type.symbols, supertypesOnly };
    return type.kind === 'external' ? type : UNKNOWN;
  }

  async #resultOf(callee: Meaning): Promise<Meaning> {
    if (callee.kind === 'missing') return EXTERNAL;
    if (callee.kind !== 'symbols') return UNKNOWN;
    const callables = callee.symbols.filter(({ definition }) => isCallable(definition) || definition.result);
    const [first] = callables;
    if (!first) {
      const types = callee.symbols.filter(({ definition }) => isType(definition));
      return types.length === callee.symbols.length ? { kind: 'instance', types } : UNKNOWN;
    }
    const results = new Set(callables.map(({ definition }) => definition.result?.join()));
    return results.size === 1 ? this.follow(first, first.definition.result) : UNKNOWN;
  }
}
