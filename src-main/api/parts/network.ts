import type { LookupFunction } from 'node:net';
import {
  openNetwork,
  proxyEnvOf,
  readNetworkOptions,
  type Network,
} from '../../engine/platform/network/index.ts';
import type { App } from '../app.ts';

/** With the user's proxy and certificates. Close it after use. */
export const connect = ({ settings, env }: App, lookup?: LookupFunction): Promise<Network> =>
  openNetwork(readNetworkOptions(settings.read(), env), lookup);

export const proxyEnvFor = ({ settings, env }: App): NodeJS.ProcessEnv =>
  proxyEnvOf(readNetworkOptions(settings.read(), env));
