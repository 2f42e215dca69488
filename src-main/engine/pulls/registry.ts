import type { ForgeKind } from './forge.ts';
import { gitea } from './gitea/index.ts';
import { github } from './github/index.ts';
import { gitlab } from './gitlab/index.ts';

/** To add a forge, give it a folder beside `github` and a place here. */
export const FORGE_KINDS: readonly ForgeKind[] = [github, gitlab, gitea];
