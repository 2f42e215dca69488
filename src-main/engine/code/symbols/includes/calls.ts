import type { Definition, Located, Use } from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { locate } from '../located.ts';
import { findMismatch } from '../resolving/calls.ts';
import type { FileUse } from '../resolving/candidates.ts';
import { listWords, readCode, type TranslationUnit } from './translation-unit.ts';

/** A pointer parameter now points to another type, and the call passes a variable that is declared with the old one. */
async function findStalePointer(
  codebase: Codebase,
  { file, use }: FileUse,
  was: Definition,
  now: Definition,
): Promise<string | undefined> {
  const holder = locate(file, use.container);
  if (!holder || file.language.id !== 'c' || was.parameters?.length !== now.parameters?.length)
    return undefined;
  const code = await readCode(codebase, holder);
  const fromCall = code.slice(use.line - holder.definition.startLine).join(' ');
  const list = new RegExp(`\\b${use.name}\\s*\\(((?:[^()]|\\([^()]*\\))*)\\)`).exec(fromCall)?.[1] ?? '';
  const passed = list.replace(/\([^()]*\)/g, '()').split(',');
  for (const [at, { name, type }] of (now.parameters ?? []).entries()) {
    const [oldType, newType] = [was.parameters?.[at]?.type, type].map(
      (one) => /^(?:const )?([\w ]+) \*+$/.exec(one ?? '')?.[1],
    );
    const variable = /^\s*&?(\w+)\s*$/.exec(passed[at] ?? '')?.[1];
    if (!oldType || !newType || !variable || oldType === newType || [oldType, newType].includes('void'))
      continue;
    if (
      new RegExp(`\\b${oldType}\\b(\\s*\\**\\s*\\w+\\s*(=[^,;]+)?,)*[\\s*]+${variable}\\b`).test(
        code.join(' '),
      )
    )
      return `passes \`${variable}\`, declared with \`${oldType}\`, for \`${name}\``;
  }
  return undefined;
}

/** Whether a typedef makes a changed parameter type the same as before. */
async function isOnlyRenamed(unit: TranslationUnit, was: Definition, now: Definition): Promise<boolean> {
  const words = (was.parameters ?? []).flatMap(({ type = '' }, at) => {
    const other = now.parameters?.[at]?.type ?? '';
    return type === other ? [] : listWords([type, other]);
  });
  const typedefs = (await Promise.all(words.map((word) => unit.find(word)))).flat();
  return typedefs.some(({ definition: { name, value } }) =>
    words.some((word) => word !== name && value?.[0] === word),
  );
}

/** Why a use in C fitted the `earlier` declarations of its name and fits none of those `visible` now, if it does not. */
export async function findNewMismatch(
  unit: TranslationUnit,
  use: Use,
  earlier: Located[],
  visible: Located[],
): Promise<string | undefined> {
  const [was, now] = [earlier[0]?.definition, visible[0]?.definition];
  if (!was || !now) return undefined;
  const { call } = use;
  if (!call) {
    const needsArguments = ({ definition }: Located): boolean =>
      definition.kind === 'macro' && !!definition.parameters;
    const isBare = use.kind === 'value' && !earlier.some(needsArguments) && visible.every(needsArguments);
    return isBare ? 'has no arguments, which the macro now needs' : undefined;
  }
  const fits = ({ definition }: Located): boolean => !findMismatch(call, definition, true);
  if (!earlier.some(fits)) return undefined;
  if (!visible.some(fits)) return findMismatch(call, now, true);
  const isUnchanged = earlier.some(({ definition }) => definition.signatureHash === now.signatureHash);
  if (isUnchanged || (await isOnlyRenamed(unit, was, now))) return undefined;
  return findStalePointer(unit.codebase, { file: unit.file, use }, was, now);
}
