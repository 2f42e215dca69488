import { remember } from '#contract/remember.ts';
import type { Forge, PostedComment } from './forge.ts';

/** What the authors of comments may do in the repository. */
export interface Permissions {
  /** Whose token this is. Null with no token. */
  viewer: string | null;
  /** Null where the forge will not say. */
  canWrite(comment: PostedComment): Promise<boolean | null>;
  /** Anyone can type a marker. It is trusted from this token, the repository's own CI, or someone with write access. */
  isMarkerTrusted(comment: PostedComment): Promise<boolean>;
}

export async function readPermissions(forge: Forge): Promise<Permissions> {
  const viewer = forge.token === null ? null : await forge.readViewer();
  const known = new Map<string, Promise<boolean | null>>();
  const canWrite = (comment: PostedComment): Promise<boolean | null> =>
    remember(known, comment.author, () => forge.canWrite(comment));
  return {
    viewer,
    canWrite,
    isMarkerTrusted: async (comment) =>
      [viewer, forge.kind.ciAccount].includes(comment.author) || (await canWrite(comment)) === true,
  };
}
