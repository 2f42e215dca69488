import { MASK } from '../../platform/secrets/index.ts';

// A model sees a marker in place of each secret, so its edits quote the marker.

/** One line of a file without its ending, as it is and as the model saw it. */
export interface MaskedLine {
  real: string;
  masked: string;
}

function secretsIn({ real, masked }: MaskedLine): string[] {
  const visible = masked.split(MASK).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${visible.join('(.+?)')}$`, 's').exec(real)?.slice(1) ?? [];
}

/**
 * Puts the secrets of the `replaced` lines back where `replacement` has their markers. Null where that would be a
 * guess: an altered line has a marker, and more than one secret, or none, could be meant.
 */
export function restoreSecrets(replacement: string, replaced: readonly MaskedLine[]): string | null {
  const left = replaced.filter(({ masked }) => masked.includes(MASK));
  const lines = replacement.split('\n').map((line) => {
    const at = left.findIndex(({ masked }) => masked.trim() === line.trim());
    return { line, secrets: left.splice(at, at < 0 ? 0 : 1).map(secretsIn)[0] };
  });
  const unpaired = left.flatMap(secretsIn);
  const markers = lines.reduce(
    (sum, { line, secrets }) => sum + (secrets ? 0 : line.split(MASK).length - 1),
    0,
  );
  if (markers > 0 && !(markers === 1 && unpaired.length === 1)) return null;
  return lines
    .map(({ line, secrets = unpaired }) => line.replaceAll(MASK, () => secrets.shift() ?? MASK))
    .join('\n');
}
