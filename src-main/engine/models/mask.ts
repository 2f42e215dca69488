import { maskSecrets } from '../platform/secrets/index.ts';

/** Every text that is sent to a model, tool results included, is masked here. */
export function maskOutgoing(text: string, key: string | null): Promise<string> {
  // Half a surrogate pair, left where a text was cut, makes the whole body invalid JSON to a vendor.
  return maskSecrets(text.toWellFormed(), key === null ? [] : [key]);
}
