import { exclusionOf } from '../../change/index.ts';
import { estimatePromptTokens } from '../../models/index.ts';
import { SHARES } from './budget.ts';
import type { ChatContext } from './chat-context.ts';
import { sizeOfChanged } from './file-pieces.ts';

interface RankedFile {
  path: string;
  tokens: number;
}

/** The changed files worth reading: by blast radius, then small before large. No lock or generated files. */
export async function rankChangedFiles({ source, symbols }: ChatContext): Promise<RankedFile[]> {
  const { change } = source.subject;
  if (!change) return [];
  const files: RankedFile[] = [];
  for (const file of change.files) {
    const tokens = await sizeOfChanged(source, file);
    if (typeof tokens === 'number' && (await exclusionOf(change, file)) === null)
      files.push({ path: file.path, tokens });
  }
  const radii = new Map(
    (await (await symbols.of(change)).blastRadius()).map((radius) => [radius.path, radius]),
  );
  const wider = (a: RankedFile, b: RankedFile, measure: 'filesOutsideDiff' | 'files'): number =>
    (radii.get(b.path)?.[measure] ?? 0) - (radii.get(a.path)?.[measure] ?? 0);
  return files.sort((a, b) => wider(a, b, 'filesOutsideDiff') || wider(a, b, 'files') || a.tokens - b.tokens);
}

/** As many ranked files as fit the target, with room left for a long conversation. */
export async function defaultTicks(context: ChatContext): Promise<string[]> {
  const { budget, instructions, tools } = context;
  const taken =
    estimatePromptTokens({ sections: [instructions], tools }) + (await context.background(1)).tokens;
  let left = budget.target * (1 - SHARES.history) - taken;
  const ticks: string[] = [];
  for (const { path, tokens } of await rankChangedFiles(context)) {
    if (tokens > left) continue;
    left -= tokens;
    ticks.push(path);
  }
  return ticks;
}
