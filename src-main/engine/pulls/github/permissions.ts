import type { PostedComment } from '../conversation.ts';
import { ifAllowed, type GitHub } from './client.ts';

const ACTIONS_BOT = 'github-actions[bot]';

/** Whose token this is. An app's, as in GitHub Actions, may not ask `/user`. Null with no token. */
export async function readViewer(github: GitHub): Promise<string | null> {
  if (github.token === null) return null;
  const user = await ifAllowed(github.api.rest.users.getAuthenticated());
  if (user) return user.data.login;
  const app = await ifAllowed(
    github.graphql<{ viewer?: { login: string } } | undefined>('query { viewer { login } }'),
  );
  return app?.viewer ? app.viewer.login.replace(/(\[bot\])?$/, '[bot]') : ACTIONS_BOT;
}

/** What the authors of comments may do in the repository. */
export class Permissions {
  readonly viewer: string | null;
  readonly #github: GitHub;
  readonly #canWrite = new Map<string, Promise<boolean>>();

  constructor(github: GitHub, viewer: string | null) {
    this.#github = github;
    this.viewer = viewer;
  }

  /** A member or a collaborator may have read access only, so GitHub is asked. */
  canWrite({ author, association }: PostedComment): Promise<boolean> {
    const { api, at } = this.#github;
    const known =
      this.#canWrite.get(author) ??
      ifAllowed(api.rest.repos.getCollaboratorPermissionLevel({ ...at, username: author })).then((answer) =>
        answer ? ['admin', 'maintain', 'write'].includes(answer.data.permission) : association === 'OWNER',
      );
    this.#canWrite.set(author, known);
    return known;
  }

  /** Anyone can type a marker. It is trusted from this token, the repository's own CI, or someone with write access. */
  async isMarkerTrusted(comment: PostedComment): Promise<boolean> {
    return [this.viewer, ACTIONS_BOT].includes(comment.author) || this.canWrite(comment);
  }
}
