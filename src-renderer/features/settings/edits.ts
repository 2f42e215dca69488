import { AssayError } from '#contract/errors.ts';
import type { ModelFacts, ProviderSettings, Settings, SettingsPatch } from '#contract/settings.ts';
import { takeTurns } from '#contract/turns.ts';
import { settings } from '../../client/index.ts';

/** Edits replace whole keys, so each starts from the result of the one before. */
export const afterEdits = takeTurns();

/** The last save of each field on screen. It resolves to the field's label if its text was refused. */
export const fieldSaves = new Map<string, Promise<string | null>>();

/**
 * Leaving a field saves it, so the click that left it has to wait for that. Fails while a field shows text
 * that was refused, since the click would act on the value from before.
 */
export async function editsSettled(): Promise<void> {
  await afterEdits(() => Promise.resolve());
  const refused = (await Promise.all(fieldSaves.values())).find((label) => label !== null);
  if (refused) throw invalid(`${refused} has not been saved.`, 'Correct it first. Nothing has been sent.');
}

export function edit(patchFor: (current: Settings) => SettingsPatch): Promise<void> {
  return afterEdits(() => settings.update(patchFor(settings.current)));
}

export function withProvider({ providers }: Settings, id: string, change: ProviderSettings): SettingsPatch {
  return { providers: { ...providers, [id]: { ...providers[id], ...change } } };
}

export function withFacts({ models }: Settings, name: string, change: ModelFacts): SettingsPatch {
  return { models: { ...models, [name]: { ...models[name], ...change } } };
}

export function invalid(message: string, hint = 'The setting has not been changed.'): AssayError {
  return new AssayError('SETTINGS_INVALID', message, { hint });
}

/** Undefined for an empty field, which puts the default back. */
export function addressFrom(text: string): string | undefined {
  if (text === '') return undefined;
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw invalid('Enter an http:// or https:// address.');
  const { username, password } = new URL(text);
  if (username || password)
    throw invalid('Leave the user and password out: settings are stored as plain text.');
  return text;
}

export function wholeNumberFrom(text: string, least: number, most: number): number | undefined {
  if (text === '') return undefined;
  const value = Number(text.replace(/[,_ ]/g, ''));
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw invalid(
    `Enter a whole number from ${least.toLocaleString('en-US')} to ${most.toLocaleString('en-US')}.`,
  );
}

export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}
