import type { CallShape, Definition, Located, Parameter } from '../../languages/index.ts';

const byPosition = ({ only }: Parameter): boolean => only !== 'keyword';
const byKeyword = ({ only, variadic }: Parameter): boolean => only !== 'position' && !variadic;
const isRequired = ({ optional, variadic }: Parameter): boolean => !optional && !variadic;

/** Why a call does not fit, as the end of a sentence. Undefined when it fits, or may. */
export function findMismatch(
  call: CallShape,
  { parameters, takesReceiver }: Definition,
  onInstance: boolean,
): string | undefined {
  if (!parameters) return undefined;
  if (call.keywords && parameters.at(-1)?.takesKeywordsAsOne)
    call = { positional: call.positional + 1, spread: call.spread };
  if (call.trailing) {
    const last = parameters.at(-1);
    if (!last) return 'passes a lambda where it takes none';
    if (!last.variadic) parameters = parameters.slice(0, -1);
  }
  const given = call.positional - Number(takesReceiver === true && !onInstance);
  const positional = parameters.filter((one) => byPosition(one) && !one.variadic);
  if (given > positional.length && !parameters.some((one) => one.variadic && byPosition(one))) {
    return `passes ${given === 1 ? 'an argument' : `${given} arguments`} where it takes ${positional.length || 'none'}`;
  }

  const filled = new Set(positional.slice(0, Math.max(0, given)));
  const takesAnyKeyword = parameters.some((one) => one.variadic && one.only === 'keyword');
  for (const keyword of call.keywords ?? []) {
    const parameter = parameters.find((one) => one.name === keyword && byKeyword(one));
    if (!parameter && !takesAnyKeyword) return `passes \`${keyword}\`, which it does not take`;
    if (parameter && filled.has(parameter)) return `passes \`${keyword}\` both by position and by name`;
    if (parameter) filled.add(parameter);
  }

  const lacking = call.spread ? [] : parameters.filter((one) => isRequired(one) && !filled.has(one));
  return lacking.length > 0
    ? `passes nothing for ${lacking.map(({ name }) => `\`${name}\``).join(', ')}`
    : undefined;
}

/** False only when every call that fitted `before` is sure to fit `after`. */
export function mayRejectCalls(before: Definition, after: Definition): boolean {
  const [old, now] = [before.parameters, after.parameters];
  if (!now) return false;
  if (!old || before.takesReceiver !== after.takesReceiver) return true;
  const isKept = (one: Parameter, index: number): boolean => {
    const kept = one.only === 'keyword' ? now.find(({ name }) => name === one.name) : now[index];
    return (
      kept?.name === one.name &&
      kept.variadic === one.variadic &&
      kept.only === one.only &&
      (isRequired(one) || !isRequired(kept))
    );
  };
  return !old.every(isKept) || now.filter(isRequired).length > old.filter(isRequired).length;
}

/**
 * Of functions that share a name, those that a call can mean: by the number of its arguments, then by the types that
 * they plainly have. All of them when none fits.
 */
export function chooseOverloads(call: CallShape, symbols: readonly Located[]): readonly Located[] {
  const fitting = symbols.filter(({ definition }) => !findMismatch(call, definition, true));
  const score = ({ definition: { parameters = [] } }: Located): number => {
    const sameTypes = parameters.filter(({ type }, at) => type && type === call.types?.[at]).length;
    // An overload that takes any number of arguments is tried last.
    return sameTypes - (parameters.some(({ variadic }) => variadic) ? 0.5 : 0);
  };
  const best = Math.max(...fitting.map(score));
  return fitting.length === 0 ? symbols : fitting.filter((one) => score(one) === best);
}
