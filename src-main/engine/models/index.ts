export { Models, type ModelChoice } from './models.ts';
export { previewRequest } from './outgoing.ts';
export { defineTool, specOf, type Prompt, type Section, type Tool } from './prompt.ts';
export type { Model } from './provider.ts';
export { SpendingCap } from './spending-cap.ts';
export { estimatePromptTokens, estimateSectionTokens, estimateTokens, promptRoom } from './tokens.ts';
export { finishTurn, runTurn, type TurnEvent, type TurnOptions } from './turn.ts';
export { runToolCall } from './tool-calls.ts';
export { costOf } from './usage.ts';
