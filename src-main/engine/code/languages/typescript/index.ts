import type { Extractor, Language } from '../language.ts';
import { folderOf, nameOf, stemOf } from '../paths.ts';
import type { Framework } from './markup.ts';
import { ScriptModules } from './modules.ts';

type Grammar = 'typescript' | 'tsx' | 'javascript';

async function loadExtractor(name: Grammar, framework?: Framework): Promise<Extractor> {
  const { scriptExtractor } = await import('./extract.ts');
  const grammar =
    name === 'javascript'
      ? (await import('tree-sitter-javascript')).default
      : (await import('tree-sitter-typescript')).default[name];
  const extractor = scriptExtractor(grammar, { typed: name !== 'javascript' });
  return framework ? (await import('./components.ts')).componentExtractor(extractor, framework) : extractor;
}

function script(id: string, extensions: string[], load: Language['loadExtractor']): Language {
  return {
    id,
    family: 'script',
    version: 6,
    extensions,
    loadExtractor: load,
    modules: (project) => new ScriptModules(project),
    importWord: (path) => (stemOf(path) === 'index' ? nameOf(folderOf(path)) : stemOf(path)),
    isTestFile: (path) => /\.(cy|stories|bench)\.\w+$/.test(path),
    unparsedUsers: /\.(coffee|marko|riot|g[jt]s)$/,
    classMembers: /^(name|length|call|apply|bind)$/,
    inheritsConstructors: true,
    importsAssets: true,
    privateStaysInFile: true,
  };
}

export const scriptLanguages: Language[] = [
  {
    ...script('typescript', ['.ts', '.mts', '.cts'], () => loadExtractor('typescript')),
    shebang: /\b(tsx|ts-node|deno|bun)\b/,
  },
  script('tsx', ['.tsx'], () => loadExtractor('tsx')),
  {
    ...script('javascript', ['.js', '.jsx', '.mjs', '.cjs'], () => loadExtractor('javascript')),
    shebang: /\b(node|zx)\b/,
    lenientCalls: true,
    openObjects: true,
  },
  script('svelte', ['.svelte'], () => loadExtractor('typescript', 'svelte')),
  script('vue', ['.vue'], () => loadExtractor('typescript', 'vue')),
  { ...script('astro', ['.astro'], () => loadExtractor('typescript', 'astro')), unreliableGrammar: true },
  {
    ...script('mdx', ['.mdx'], () => loadExtractor('tsx', 'mdx')),
    isDocument: true,
    unreliableGrammar: true,
  },
];
