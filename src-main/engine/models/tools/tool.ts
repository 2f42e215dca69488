import { z } from 'zod';
import { sideSchema, type Side } from '#contract/change.ts';
import { AssayError } from '#contract/errors.ts';
import { printableName } from '#contract/printable.ts';
import type { Change } from '../../change/index.ts';
import type { Tool } from '../prompt.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Source } from './source.ts';
import { fillPage, type Row, type ShownLines } from './page.ts';

export interface ToolContext {
  source: Source;
  symbols: Symbols;
  /** Called with the lines that a result shows in full, to record what the model has read. */
  onShown?: (lines: ShownLines) => void;
}

export interface ReviewTool extends Tool {
  /** One line for people. It takes arguments that have not been validated. */
  label(input: unknown): string;
}

/** A tool not yet bound to a change, so that it can be listed before one is chosen. */
export interface ToolDefinition extends Omit<Tool, 'run'> {
  bind(context: ToolContext): ReviewTool;
}

interface Definition<Input> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  label(input: Input): string;
  /** Rows are read only until the result is full. */
  rows(input: Input, context: ToolContext, signal: AbortSignal | undefined): AsyncIterable<Row>;
  /** What to do about a result that was cut after `shown` rows. */
  whenCut(input: NoInfer<Input>, shown: number): string;
  whenEmpty: string | ((context: ToolContext) => string);
}

export const sideInput = sideSchema.optional().describe('Default: tip');
/** Without the `./` or `/` that models put in front. */
export const pathInput = z.string().overwrite((path) => path.replace(/^\.?(\/+|$)/, ''));

export const skipInput = z.int().min(0).optional().describe('Lines of the result to skip');
export const suggestSkip = ({ skip = 0 }: { skip?: number }, shown: number): string =>
  `Go on with skip ${skip + shown}.`;

export const atSide = (side: Side | undefined): string => (side === 'base' ? ' at the base' : '');

export function unreadable(path: string, reason: string): AssayError {
  return new AssayError('FILE_UNREADABLE', `Cannot read ${printableName(path)}: ${reason}.`, {
    hint: reason.startsWith('no such') ? 'Find it with list_files.' : 'Say that it was not read.',
  });
}

export async function readLines(source: Source, side: Side, path: string): Promise<string[]> {
  const read = await source.read(side, path);
  if ('reason' in read) throw unreadable(path, read.reason);
  return splitLines(read.text);
}

export function requireChange({ subject: { change } }: Source): Change {
  if (!change) throw new AssayError('NO_CHANGE', 'No change is open.', { hint: 'Use find_references.' });
  return change;
}

/** Every result is bounded, says when it is cut, and is masked, whichever host passes it on. */
export function defineReviewTool<Input>(definition: Definition<Input>): ToolDefinition {
  const { name, description, input, whenEmpty } = definition;
  const run = async (
    context: ToolContext,
    given: Input,
    signal: AbortSignal | undefined,
  ): Promise<string> => {
    const page = await fillPage(definition.rows(given, context, signal));
    page.shown.forEach((lines) => context.onShown?.(lines));
    const cut = page.isCut ? [`[Cut here. ${definition.whenCut(given, page.texts.length)}]`] : [];
    const text = [...page.texts, ...cut].join('\n');
    return maskSecrets(text || (typeof whenEmpty === 'string' ? whenEmpty : whenEmpty(context)));
  };
  const label = (given: unknown): string => {
    const parsed = input.safeParse(given);
    return parsed.success ? printableName(definition.label(parsed.data)) : `${name}, with invalid arguments`;
  };
  return {
    name,
    description,
    input,
    bind(context) {
      const tool: Tool<Input> = {
        name,
        description,
        input,
        run: (given, signal) => run(context, given, signal),
      };
      return { ...tool, label };
    },
  };
}
