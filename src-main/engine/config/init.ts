import { lstat, mkdir, readdir, readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { InitResult } from '#contract/config.ts';
import { AssayError } from '#contract/errors.ts';
import { installedPath } from '../platform/install/index.ts';
import { createFile } from './create-file.ts';
import { yamlName } from './files.ts';
import { CONFIG_PATH } from './framework.ts';
import { defaultModeText } from './modes.ts';
import { configSchema, modeSchema } from './schemas.ts';
import type { ConfiguredCommand } from './types.ts';

type DetectedGate = Omit<ConfiguredCommand, 'timeoutSeconds'>;

const EXAMPLE_GATES = /^# gates:\r?\n(# {3}.*\r?\n)+/m;

async function configText(gates: DetectedGate[]): Promise<string> {
  const template = await readFile(installedPath('resources', 'config-template.yaml'), 'utf8');
  if (gates.length === 0) return template;
  const listed = gates.map(({ directory, ...gate }) => (directory === '' ? gate : { ...gate, directory }));
  return template.replace(EXAMPLE_GATES, () => stringify({ gates: listed }, { lineWidth: 0 }));
}

function jsonSchema(schema: z.ZodType): string {
  return `${JSON.stringify(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }), null, 2)}\n`;
}

/** A checked-out branch may have made any of these a link to somewhere else on the disk. */
async function makeRealFolder(root: string, folder: string): Promise<void> {
  if (folder === '.') return;
  await makeRealFolder(root, posix.dirname(folder));
  const found = await lstat(join(root, folder)).catch(() => null);
  if (!found) await mkdir(join(root, folder), { recursive: true });
  else if (!found.isDirectory()) throw new Error(`${folder} is a file or a link, not a folder`);
}

/** False where the file exists already, under any spelling that a review would read. */
async function create(root: string, path: string, text: string): Promise<boolean> {
  try {
    await makeRealFolder(root, posix.dirname(path));
    const names = await readdir(join(root, posix.dirname(path)));
    if (names.map(yamlName).includes(posix.basename(path))) return false;
    return await createFile(join(root, path), text);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new AssayError('WRITE_FAILED', `Assay could not write ${path}: ${reason}.`, {
      hint: 'Make sure that .framework/ is a real folder that you can write to and that the disk has room, then try again.',
      cause,
    });
  }
}

export async function initConfig(root: string, gates: DetectedGate[]): Promise<InitResult> {
  const files = {
    [CONFIG_PATH]: await configText(gates),
    '.framework/modes/review.yaml': `# yaml-language-server: $schema=../schemas/mode.schema.json\n${await defaultModeText()}`,
    '.framework/schemas/config.schema.json': jsonSchema(configSchema),
    '.framework/schemas/mode.schema.json': jsonSchema(modeSchema),
    '.framework/reviews/.gitignore': '*\n',
  };
  const result: InitResult = { root, created: [], kept: [], gates: [] };
  for (const [path, text] of Object.entries(files))
    result[(await create(root, path, text)) ? 'created' : 'kept'].push(path);
  if (result.created.includes(CONFIG_PATH))
    result.gates = gates.map(({ name, command }) => ({ name, command }));
  return result;
}
