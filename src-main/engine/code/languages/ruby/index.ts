import { DEFINITION_MARK, TOP_LEVEL, type Use } from '../file-symbols.ts';
import type { Language, Located, SourceFile } from '../language.ts';
import { ROOT } from './core.ts';

function mayMean(_user: SourceFile, { chain }: Use, { definition }: Located): boolean {
  if (chain.length === 2 && chain[0] === ROOT) return definition.container === TOP_LEVEL && !definition.owner;
  const isOnSelf =
    chain.length === 1 || (chain.length === 3 && chain[0]?.startsWith(DEFINITION_MARK) === true);
  return isOnSelf || definition.visibility !== 'private';
}

export const ruby: Language = {
  id: 'ruby',
  family: 'ruby',
  version: 3,
  extensions: ['.rb', '.rake', '.gemspec', '.ru'],
  shebang: /\bruby\b/,
  unparsedUsers: /\.(erb|haml|slim|jbuilder)$/,
  loadExtractor: async () => (await import('./reader.ts')).extractor,
  mayMean,
  implicitMembers: true,
  inheritsConstructors: true,
};
