import { anthropic } from './anthropic.ts';
import { compatible, type Dialect } from './compatible.ts';
import { google } from './google.ts';
import { openAi } from './openai.ts';
import { openRouter } from './openrouter.ts';
import { startVendor, type ServerOptions } from './server.ts';

export type { Scripted, SeenRequest } from './script.ts';
export type { VendorServer } from './server.ts';

/** Stand-ins for the model vendors, on loopback. Give the app `server.env`, and close the server when done. */
export const startAnthropic = (options?: ServerOptions & { workspaces?: string[] }) =>
  startVendor(anthropic(options?.workspaces), options);
export const startOpenAi = (options?: ServerOptions) => startVendor(openAi(), options);
export const startGoogle = (options?: ServerOptions) => startVendor(google(), options);
/** A local server. Past its `contextWindow` it cuts the prompt and still answers, as Ollama does. */
export const startCompatible = (options?: ServerOptions & Dialect) =>
  startVendor(compatible(options), options);
export const startOpenRouter = (options?: ServerOptions) => startVendor(openRouter(), options);
