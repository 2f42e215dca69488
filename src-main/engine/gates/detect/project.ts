import { posix } from 'node:path';
import type { Snapshot } from '../../change/index.ts';

export type GateKind = 'test' | 'lint' | 'types';

/** A package.json script behind a gate. A branch can rewrite it while `npm run` stays the same. */
export interface Script {
  /** From the project's folder. */
  folder: string;
  text: string;
}

export interface ProjectGate {
  kind: GateKind;
  command: string;
  /** Fails where the tool is not installed, which is no fault of the change. */
  probe?: string;
  scripts?: Script[];
}

export interface Project {
  gates: ProjectGate[];
  setup: string[];
  /** Set-up leaves one of these in the project's folder. Left out where the tools fetch what they need. */
  installedAt?: string[];
  /** The folders that this set-up also serves. */
  members?: string[];
}

/** One folder of a snapshot. */
export interface ProjectFiles {
  paths: string[];
  has(...names: string[]): boolean;
  /** Empty for a missing file. */
  read(name: string): Promise<string>;
}

export async function filesIn(snapshot: Snapshot, folder: string): Promise<ProjectFiles> {
  const entries = await snapshot.list();
  const prefix = folder === '' ? '' : `${folder}/`;
  return {
    paths: [...entries.keys()]
      .filter((path) => path.startsWith(prefix))
      .map((path) => path.slice(prefix.length)),
    has: (...names) => names.some((name) => entries.has(posix.join(folder, name))),
    read: async (name) => (await snapshot.readText(posix.join(folder, name))) ?? '',
  };
}

/** A manifest that cannot be parsed declares nothing. The tool that owns it will say what is wrong. */
export function parsedOrNull(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return null;
  }
}

/** The value under `keys`, in data of any shape. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], data);
}

export function stringsIn(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
