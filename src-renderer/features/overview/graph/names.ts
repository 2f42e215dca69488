import type { ImpactPlace } from '#contract/overview.ts';

/** By path, the shortest end of it that no other of these paths has: the file's name, and folders where needed. */
export function distinctEndings(places: readonly Pick<ImpactPlace, 'path'>[]): Map<string, string> {
  const paths = [...new Set(places.map(({ path }) => path))];
  return new Map(
    paths.map((path) => {
      const parts = path.split('/');
      const endings = parts.map((_, at) => parts.slice(-at - 1).join('/'));
      const isOwn = (ending: string): boolean =>
        !paths.some((other) => other !== path && `/${other}`.endsWith(`/${ending}`));
      return [path, endings.find(isOwn) ?? path];
    }),
  );
}
