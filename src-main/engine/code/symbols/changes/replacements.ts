import { isCallable, SUPER, type Located } from '../../languages/index.ts';
import { usesIn } from '../codebase.ts';
import { isMember, supertypeNames } from '../located.ts';
import { findDefinitions } from '../resolving/references.ts';
import { DISTINCTIVE } from './breaks-by-name.ts';
import type { Comparison } from './comparison.ts';
import { importsOnlyIn } from './structure.ts';

/** The owner has gained no way to supply it, and it did not build on a supertype's member of the same name. */
async function ownerLacksIt({ base, structure }: Comparison, was: Located): Promise<boolean> {
  const { name, index } = was.definition;
  const before = await base.ownerOf(was);
  const after = before && structure.pairOf(before)?.tip;
  if (!before || !after || after.file.errors.length > 0 || after.definition.generated?.includes(name))
    return false;
  const shape = (one: Located): string =>
    [one.definition.kind, one.definition.open, one.definition.value, supertypeNames(one)].join(' ');
  const isSpread = after.definition.open && after.definition.kind === 'constant';
  const callsSuper = usesIn(was.file, name).some(
    ({ container, chain }) => container === index && chain.includes(SUPER),
  );
  return shape(before) === shape(after) && !isSpread && !callsSuper;
}

/** The change adds no `*` import and no computed name, and the module no longer spells this one. */
async function moduleLacksIt(
  { structure, tip: { codebase } }: Comparison,
  { file, definition }: Located,
): Promise<boolean> {
  const opensUp = await codebase.once('opens up', async () =>
    structure.files.some(
      ({ base, tip }) =>
        (tip?.open && !base?.open) || importsOnlyIn(tip, base).some(({ name }) => name === '*'),
    ),
  );
  const isKept = (await codebase.file(file.path)) !== null;
  return isKept && !opensUp && (await codebase.mentioning(definition.name, [file.path])).length === 0;
}

/**
 * For a symbol removed from a place that may have unlisted members, such as a subclass of a library's class.
 * True when its name looks specific to this repository, and nothing else seems to supply it now.
 */
export async function lacksReplacement(comparison: Comparison, was: Located): Promise<boolean> {
  const { language } = was.file;
  const { name, owner, signature } = was.definition;
  const pair = comparison.structure.pairOf(was);
  if (!pair || !language.modules || language.exactTypes || language.marksOverrides) return false;

  // A plain field is as likely to set an option that the supertype reads.
  const isDeclared = !isMember(was) || isCallable(was.definition) || /[:(]/.test(signature);
  const isOwn =
    (owner && language.openObjects) ||
    pair.tip ||
    /^[A-Z\d_]+$/.test(name) ||
    (isDeclared && DISTINCTIVE.test(name));
  if (!isOwn || !(await (isMember(was) ? ownerLacksIt : moduleLacksIt)(comparison, was))) return false;
  return (await findDefinitions(comparison.tip.codebase, name, language.family)).length === 0;
}
