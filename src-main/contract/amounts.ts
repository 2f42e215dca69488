import type { ReviewUsage } from './review.ts';
import { count } from './wording.ts';

/** Made on first use, since loading the locale's data would slow every command's start. */
let compact: Intl.NumberFormat | undefined;

/** "840", "12k", "1.2M". */
export function shortTokens(tokens: number): string {
  compact ??= new Intl.NumberFormat('en-US', { notation: 'compact' });
  return compact.format(tokens).replace('K', 'k');
}

/** Null is an unknown price, which is not the same as free. */
export function costLabel(usd: number | null): string {
  if (usd === null) return 'cost unknown';
  if (usd > 0 && usd < 0.001) return '<$0.001';
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 3 : 2)}`;
}

export function estimateLabel(usd: number | null): string {
  return usd === null ? costLabel(usd) : `about ${costLabel(usd)}`;
}

export function describeUsage({ requests, inputTokens, cacheReadTokens, outputTokens }: ReviewUsage): string {
  const [cached, output] = [cacheReadTokens, outputTokens].map((tokens) => tokens.toLocaleString('en-US'));
  return `${count(requests, 'request')}: ${count(inputTokens, 'token')} in, ${cached} of them from the cache, and ${output} out`;
}
