export { findSecrets, type Secret } from './find.ts';
export { MASK, maskSecrets, maskSecretsIn } from './mask.ts';
export { withheldPaths, type WithheldPaths } from './withheld-paths.ts';
