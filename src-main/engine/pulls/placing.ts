import type { Finding } from '#contract/finding.ts';
import type { CommentAnchor } from '#contract/pulls.ts';
import type { Snapshot } from '../change/index.ts';
import { anchorIn, type Patches } from './anchors.ts';
import type { ForgeKind } from './forge.ts';
import { suggestionFor, type OfferedSuggestion } from './suggestion.ts';

interface Placement {
  anchor: CommentAnchor | null;
  /** Null where the fix can only be shown as a diff. */
  suggestion: OfferedSuggestion | null;
}

/** Where a comment goes: on the lines that its fix replaces, if the forge can offer that as a suggestion. */
export async function placeComment(
  kind: ForgeKind,
  finding: Finding,
  tip: Snapshot,
  patches: Patches,
): Promise<Placement> {
  const fix = await suggestionFor(finding, tip);
  const info = fix && kind.suggestionInfo?.(fix.endLine - fix.line + 1);
  const anchor = fix && anchorIn(patches, { ...finding, ...fix });
  // On fewer lines than it replaces, a suggestion would commit broken code.
  return fix && info && anchor?.line === fix.line && anchor.endLine === fix.endLine
    ? { anchor, suggestion: { ...fix, info } }
    : { anchor: anchorIn(patches, finding), suggestion: null };
}

/** On a forge that puts a comment on one line, the text names the others. */
export function withLinesNamed(kind: ForgeKind, anchor: CommentAnchor | null, text: string): string {
  return anchor && anchor.line < anchor.endLine && kind.cannot.includes('ranges')
    ? `${text}\n\nThis is about lines ${anchor.line} to ${anchor.endLine}.`
    : text;
}
