import type { Endpoint, Protocol, Provider } from '../provider.ts';

export async function openProvider(protocol: Protocol, endpoint: Endpoint): Promise<Provider> {
  if (protocol === 'anthropic') return (await import('./anthropic.ts')).anthropicProvider(endpoint);
  return (await import('./ai-sdk.ts')).aiSdkProvider(protocol, endpoint);
}
