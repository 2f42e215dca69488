import { z } from 'zod';
import { defineTool, type Section } from '../../../src-main/engine/models/index.ts';
import {
  startAnthropic,
  startCompatible,
  startGoogle,
  startOpenAi,
  startOpenRouter,
} from '../../support/vendors/index.ts';

export const VENDORS = [
  { vendor: 'Anthropic', start: startAnthropic },
  { vendor: 'OpenAI', start: startOpenAi, startOpenRouter },
  { vendor: 'Google', start: startGoogle },
  { vendor: 'OpenRouter', start: startOpenRouter },
  { vendor: 'a local server', start: startCompatible },
];

export const ask = (text = 'Is this safe?'): { sections: Section[] } => ({
  sections: [
    { name: 'system', role: 'system', text: 'You review code.', cache: true },
    { name: 'question', role: 'user', text },
  ],
});

export const readTool = (read = (path: string) => `content of ${path}`) =>
  defineTool({
    name: 'read_file',
    description: 'Reads a file.',
    input: z.object({ path: z.string(), line: z.int().optional() }),
    run: async ({ path }) => read(path),
  });

export const reads = (...paths: string[]) => ({
  toolCalls: paths.map((path) => ({ name: 'read_file', input: { path } })),
});

export const code = (lines: number, name = 'value') =>
  Array.from({ length: lines }, (_, index) => `export const ${name}${index} = compute(${index});\n`).join('');
