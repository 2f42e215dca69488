import { parse } from 'smol-toml';
import type { Project } from '../language.ts';
import { folderOf, joinPath } from '../paths.ts';

/** Where each build tool and checker lists source folders, under `tool`. A `*` is any key or index. */
const ROOT_SETTINGS = [
  'setuptools.package-dir.',
  'setuptools.packages.find.where',
  'poetry.packages.*.from',
  'pdm.build.package-dir',
  'hatch.build.sources',
  'hatch.build.targets.wheel.sources',
  'maturin.python-source',
  'uv.build-backend.module-root',
  'pytest.pythonpath',
  'pytest.ini_options.pythonpath',
  'mypy.mypy_path',
  'pyright.extraPaths',
];
const INI_FILES = ['setup.cfg', 'pytest.ini', 'tox.ini'];
const INI_ROOTS = /^(?:pythonpath|where|package_dir\s*=\s*)\s*=(.*(?:\r?\n[ \t]+.*)*)/gm;
const SETUP_ROOT = /package_dir\s*=\s*\{\s*(["'])\1\s*:\s*["']([^"']+)/;

function valuesAt(value: unknown, [key, ...rest]: string[]): string[] {
  if (key === undefined) return [value].flat().filter((one) => typeof one === 'string');
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    key === '*' || key === name ? valuesAt(inner, rest) : [],
  );
}

function listProjectRoots(text: string): string[] {
  try {
    const { tool } = parse(text);
    // Hatch names the packages themselves.
    const packages = valuesAt(tool, 'hatch.build.targets.wheel.packages'.split('.')).map(folderOf);
    return [
      '',
      'src',
      ...packages,
      ...ROOT_SETTINGS.flatMap((setting) => valuesAt(tool, setting.split('.'))),
    ];
  } catch {
    // The syntax-error rule reports a broken file.
    return ['', 'src'];
  }
}

/** The folders that the repository's own configuration puts on the import path, across all its projects. */
export async function findSourceRoots(project: Project): Promise<string[]> {
  const roots = new Set<string>();
  const collect = async (name: string, list: (text: string) => string[]): Promise<void> => {
    for (const path of project.filesNamed(name))
      for (const root of list((await project.readText(path)) ?? ''))
        roots.add(joinPath(folderOf(path), root));
  };
  await collect('pyproject.toml', listProjectRoots);
  await collect('setup.py', (text) => [SETUP_ROOT.exec(text)?.[2] ?? '']);
  for (const name of INI_FILES)
    await collect(name, (text) =>
      [...text.matchAll(INI_ROOTS)].flatMap(([, list]) => list?.match(/\S+/g) ?? []),
    );
  return [...roots].filter((root) => project.filesIn(root));
}
