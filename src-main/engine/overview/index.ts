export { estimateNarration, narrate, readNarration } from './narration/narrate.ts';
export type { NarrationInput } from './narration/prompt.ts';
export { analyseChange, sketchChange } from './overview.ts';
