import type { HealthCheck } from '#contract/doctor.ts';
import { AssayError } from '#contract/errors.ts';

export type Outcome = Omit<HealthCheck, 'name'>;

export const ok = (detail: string): Outcome => ({ status: 'ok', detail });
export const warning = (detail: string, hint: string): Outcome => ({ status: 'warning', detail, hint });
export const failed = (detail: string, hint: string): Outcome => ({ status: 'failed', detail, hint });

export const REINSTALL = 'Reinstall Assay, with install scripts allowed.';

/** A check that throws has failed, and does not stop the others. */
export async function check(
  name: string,
  run: () => Outcome | Promise<Outcome>,
  fallbackHint = REINSTALL,
): Promise<HealthCheck> {
  try {
    return { name, ...(await run()) };
  } catch (error) {
    if (error instanceof AssayError) return { name, ...failed(error.message, error.hint) };
    const [firstLine = ''] = String(error instanceof Error ? error.message : error).split('\n');
    return { name, ...failed(firstLine, fallbackHint) };
  }
}
