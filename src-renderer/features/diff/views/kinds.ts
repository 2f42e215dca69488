import type { ClassifiedFile } from '#contract/file-kinds.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import { client } from '../../../client/index.ts';
import type { Workspace } from '../../workspace/index.ts';

type Kinds = ReadonlyMap<string, ClassifiedFile>;

const loaded = new WeakMap<Workspace, Promise<Kinds>>();

/** The changed files by path, asked for once. Null where no change is open. */
export function loadKinds(workspace: Workspace): Promise<Kinds> | null {
  const { change } = workspace;
  return (
    change &&
    rememberUnlessFailed(loaded, workspace, async () => {
      const files = await client.kinds.list({ changeId: change.id });
      return new Map(files.map((file) => [file.path, file]));
    })
  );
}
