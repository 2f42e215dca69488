import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import { AssayError } from '#contract/errors.ts';
import { settingsSchema, type Settings, type SettingsPatch } from '#contract/settings.ts';
import { nearestName } from '#contract/suggestions.ts';
import { decodeText, isGarbled } from '../text/index.ts';

/** A sentence for each key that has no effect. It is no error, since a later version may have written it. */
function describeUnknownKeys(stored: object): string[] {
  const known = Object.keys(settingsSchema.shape);
  return Object.keys(stored)
    .filter((key) => !known.includes(key) && key !== '$schema')
    .map((key) => {
      const meant = nearestName(key, known);
      const offer = meant === undefined ? '' : ` Did you mean "${meant}"?`;
      return `${JSON.stringify(key.slice(0, 40))} in settings.json is not a setting, and has no effect.${offer}`;
    });
}

/** Read on every use, so that an edit by hand or by another Assay process takes effect at once. */
export class SettingsFile {
  readonly path: string;
  readonly #onNotice: (notice: string) => void;
  readonly #reported = new Set<string>();

  constructor(home: string, onNotice: (notice: string) => void) {
    this.#onNotice = onNotice;
    this.path = join(home, 'settings.json');
  }

  read(): Settings {
    const stored = this.#readStored();
    for (const notice of describeUnknownKeys(stored).filter((one) => !this.#reported.has(one))) {
      this.#reported.add(notice);
      this.#onNotice(notice);
    }
    return this.#validate(stored);
  }

  /** Keys that this version does not know are kept. */
  update(patch: SettingsPatch): Settings {
    const merged = Object.entries({ ...this.#readStored(), ...patch });
    const stored = Object.fromEntries(merged.filter(([, value]) => value !== null));
    const settings = this.#validate(stored);
    writeFileSync(this.path, `${JSON.stringify(stored, null, 2)}\n`);
    return settings;
  }

  #readStored(): object {
    let stored: unknown;
    let content: Buffer;
    try {
      content = existsSync(this.path) ? readFileSync(this.path) : Buffer.alloc(0);
      stored = JSON.parse(decodeText(content).trim() || '{}');
    } catch (cause) {
      // The parser's message quotes the file, so only its position is passed on.
      throw this.#invalid(`it is not readable JSON${/ \(line.*\)/.exec(String(cause))?.[0] ?? ''}`, cause);
    }
    if (isGarbled(content)) throw this.#invalid('it is in an encoding other than UTF-8');
    if (typeof stored === 'object' && stored !== null && !Array.isArray(stored)) return stored;
    throw this.#invalid('it must hold one JSON object');
  }

  #validate(stored: object): Settings {
    const result = settingsSchema.safeParse(stored);
    if (result.success) return result.data;
    throw this.#invalid(
      result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '),
    );
  }

  #invalid(reason: string, cause?: unknown): AssayError {
    return new AssayError('SETTINGS_INVALID', `The settings in ${this.path} cannot be used: ${reason}.`, {
      hint: 'Correct the value, or remove it to get its default. The file has not been changed.',
      cause,
    });
  }
}
