import type { Change } from '../../change/index.ts';
import { folderOf, nameOf } from '../languages/index.ts';

const BUILD_FILE = /(^|\/)(pom\.xml|build\.gradle(\.kts)?|[^/]+\.csproj)$/;
const VERSION_CATALOG = /\.versions\.toml$/;

/** Each captures the name of a published artifact: in Maven, in Gradle and its catalogs, and in NuGet. */
const DEPENDENCIES = [
  /<dependency>(?:\s*<groupId>[^<]*<\/groupId>)?\s*<artifactId>([^<]+)</g,
  /["'][\w.-]+:([\w.-]+)[:"']/g,
  /<PackageReference\s+Include="([^"]+)"/g,
];

/** The folders of the modules that the change deletes while the build depends on them, as libraries from now on. */
export async function findOutsourcedModules({ files, tip }: Change): Promise<string[]> {
  const deleted = files.filter(({ path, status }) => status === 'deleted' && BUILD_FILE.test(path));
  if (deleted.length === 0) return [];

  const artifacts = new Set<string | undefined>();
  const stillBuilt = new Set<string>();
  for (const path of (await tip.list()).keys()) {
    if (BUILD_FILE.test(path)) stillBuilt.add(folderOf(path));
    else if (!VERSION_CATALOG.test(path)) continue;
    const text = (await tip.readText(path)) ?? '';
    for (const form of DEPENDENCIES) for (const [, name] of text.matchAll(form)) artifacts.add(name);
  }
  return deleted
    .map(({ path }) => folderOf(path))
    .filter((folder) => !stillBuilt.has(folder) && artifacts.has(nameOf(folder)));
}
