import { implement, ORPCError } from '@orpc/server';
import { AssayError, problemOf } from '#contract/errors.ts';
import { contract } from '#contract/index.ts';
import type { App } from './app.ts';
import { giveBackMemoryWhenIdle } from './parts/idle-memory.ts';
import type { Platform } from './platform.ts';

export interface Context {
  app: App;
  platform: Platform;
}

/** The store's code is loaded only for an error that has a system's code, to keep start-up short. */
async function named(error: unknown, app: App): Promise<unknown> {
  if (!(error instanceof Error && 'code' in error) || error instanceof AssayError) return error;
  const { diskFault, isDamaged, storePath, suspectDamage } =
    await import('../engine/platform/store/index.ts');
  if (isDamaged(error)) suspectDamage(storePath(app.home));
  return diskFault(error) ?? error;
}

async function toContractError(thrown: unknown, app: App, route: string): Promise<Error> {
  const error = await named(thrown, app);
  app.log.record(route, error);
  if (app.env.ASSAY_DEBUG) console.error(error);
  const problem = problemOf(error);
  return new ORPCError(problem.code, { message: problem.message, data: problem });
}

function isStream(output: unknown): output is AsyncGenerator {
  return typeof output === 'object' && output !== null && Symbol.asyncIterator in output;
}

async function* withContractErrors(stream: AsyncGenerator, app: App, route: string): AsyncGenerator {
  try {
    return yield* stream;
  } catch (error) {
    throw await toContractError(error, app, route);
  } finally {
    giveBackMemoryWhenIdle(app);
  }
}

/** The start of every handler. Whatever one throws, in a stream too, reaches the caller as a `Problem`. */
export const procedure = implement(contract)
  .$context<Context>()
  .use(async ({ next, context, path }) => {
    const route = path.join('.');
    try {
      const result = await next();
      return isStream(result.output)
        ? { ...result, output: withContractErrors(result.output, context.app, route) }
        : result;
    } catch (error) {
      throw await toContractError(error, context.app, route);
    } finally {
      giveBackMemoryWhenIdle(context.app);
    }
  });
