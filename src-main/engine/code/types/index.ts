export { checkTypes } from './check-types.ts';
export { mergeWithQuickFindings } from './findings.ts';
