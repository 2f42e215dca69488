import type { SkippedFile } from '#contract/finding.ts';
import { exclusionOf, type Change, type DiffedFile, type Exclusion } from '../../change/index.ts';
import { compareLockFile } from '../../code/dependencies/index.ts';
import { languageOf } from '../../code/languages/index.ts';
import type { ReviewConfig } from '../../config/index.ts';

export interface ExcludedFiles {
  /** Files that nobody reads: there is no need to, or, where they are `failed`, no way. */
  excluded: SkippedFile[];
  /** Those of them that the base or a check of the content excuses. Any other unread file needs a person. */
  excused: Set<string>;
}

const SCRIPT = /\.(sh|bash|zsh|ps1|bat|cmd|pl|lua|sql|html?|vue|svelte|swift|scala|dart)$/i;
const MEDIA =
  /\.(a?png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|woff2?|[ot]tf|eot|mp[34]|m4a|m?ts|mov|webm|ogg|wav|flac|pdf)$/i;
const VIDEO_PACKET = { bytes: 188, mark: 0x47 };

/** One NUL byte in a comment makes a file binary to git, and the code still runs. */
async function isCodeTakenForBinary({ tip }: Change, file: DiffedFile): Promise<boolean> {
  if (file.kind !== 'binary' || !file.tip || file.tip.contentId === file.base?.contentId) return false;
  if (!languageOf(file.path) && !SCRIPT.test(file.path)) return false;
  // MPEG transport streams share their endings with TypeScript.
  const content = /\.m?ts$/i.test(file.path) ? await tip.read(file.path) : null;
  return ![0, 1, 2].every((at) => content?.[at * VIDEO_PACKET.bytes] === VIDEO_PACKET.mark);
}

/** `read` where a check of the content found something that a reviewer should see. */
async function judgeExclusion(
  change: Change,
  file: DiffedFile,
  reason: Exclusion,
): Promise<'excused' | 'unchecked' | 'read'> {
  switch (reason) {
    case 'generated':
    case 'review report':
      return 'excused';
    case 'lock file': {
      const comparison = await compareLockFile(change, file);
      if (!comparison || comparison.isFirst) return 'unchecked';
      return comparison.risks.length > 0 ? 'read' : 'excused';
    }
    case 'binary':
    case 'larger than 50 MB': {
      // A jar, a library or an archive can hold any code.
      const names = [file.path, file.oldPath ?? file.path];
      const isMedia =
        names.every((name) => MEDIA.test(name)) && file.tip?.mode !== '100755' && !file.tooLarge;
      return isMedia || !file.tip ? 'excused' : 'unchecked';
    }
    case 'submodule':
      return 'unchecked';
  }
}

export async function findExcludedFiles(
  change: Change,
  ignored: ReviewConfig['ignored'],
): Promise<ExcludedFiles> {
  const excluded: SkippedFile[] = [];
  const excused = new Set(ignored.keys());
  for (const file of change.files) {
    const { path } = file;
    const pattern = ignored.get(path);
    if (pattern !== undefined) {
      excluded.push({ path, kind: 'excluded', reason: `ignored by ${pattern}` });
    } else if (await isCodeTakenForBinary(change, file)) {
      const fault = file.tooLarge
        ? 'is larger than 50 MB'
        : 'holds a NUL byte, or its encoding is UTF-16 without a byte-order mark, or UTF-32';
      excluded.push({
        path,
        kind: 'failed',
        reason: `code that cannot be compared, since a version of it ${fault}`,
      });
    } else {
      const reason = await exclusionOf(change, file);
      const outcome = reason && (await judgeExclusion(change, file, reason));
      if (reason && outcome !== 'read') excluded.push({ path, kind: 'excluded', reason });
      if (outcome === 'excused') excused.add(path);
    }
  }
  return { excluded, excused };
}

/** The parser passes over a huge file that looks minified or generated, but a branch can make any file look so. */
export function failIfSelfExcused({ files }: Change, skipped: SkippedFile): SkippedFile {
  const isByLooks = /^(minified|generated) file$/.test(skipped.reason);
  return isByLooks && files.some(({ path, tip }) => tip && path === skipped.path)
    ? { path: skipped.path, kind: 'failed', reason: 'too large to parse' }
    : skipped;
}
