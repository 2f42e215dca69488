/** From the file's name to the whole path. */
function endingsOf(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, at) => parts.slice(-at - 1).join('/'));
}

/** By path, the shortest end of it that no other of these paths has, with at least `leastFolders` of its folders. */
export function distinctEndings(places: readonly { path: string }[], leastFolders = 0): Map<string, string> {
  const paths = [...new Set(places.map(({ path }) => path))];
  const alike = Map.groupBy(paths.flatMap(endingsOf), (ending) => ending);
  const isOwn = (ending: string): boolean => alike.get(ending)?.length === 1;
  return new Map(paths.map((path) => [path, endingsOf(path).slice(leastFolders).find(isOwn) ?? path]));
}
