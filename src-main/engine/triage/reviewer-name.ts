import type { Repo } from '../git/index.ts';

export async function reviewerName({ git }: Repo, env: NodeJS.ProcessEnv): Promise<string> {
  const { stdout } = await git.run(['config', '--get', 'user.name'], { expectedExitCodes: [0, 1] });
  return stdout.toString().trim() || env.USER || env.USERNAME || 'the reviewer';
}
