import type { HealthCheck } from '#contract/doctor.ts';
import type { ProviderInfo } from '#contract/models.ts';
import type { Models } from '../../models/index.ts';
import { check, failed, ok, warning, type Outcome } from './check.ts';

const ANSWER_WITHIN_MS = 15_000;

const isSetUp = ({ baseUrl, needsKey, keySource, model }: ProviderInfo): boolean =>
  baseUrl !== null && (needsKey ? keySource !== null : model !== null);

async function checkProvider(models: Models, provider: ProviderInfo, offline: boolean): Promise<Outcome> {
  const key = provider.keySource ? `key from the ${provider.keySource}` : 'no key';
  const setUp = `${URL.parse(provider.baseUrl ?? '')?.origin}, ${key}`;
  if (offline) return ok(`${setUp}. Not contacted.`);
  const limit = AbortSignal.timeout(ANSWER_WITHIN_MS);
  try {
    await models.list(provider.id, limit);
    return ok(`${setUp}. Answers.`);
  } catch (error) {
    if (!limit.aborted) throw error;
    return failed(`${setUp}. No answer in ${ANSWER_WITHIN_MS / 1000} s.`, 'Check the address and the proxy.');
  }
}

/** Listing models proves the address and the key, and costs nothing. */
export async function checkProviders(models: Models, offline: boolean): Promise<HealthCheck[]> {
  let providers: ProviderInfo[] = [];
  const inUse = await check('Model', async () => {
    providers = (await models.providers()).filter(isSetUp);
    const choice = await models.choose();
    if (choice.kind === 'ready') return ok(choice.model.info.name);
    return warning(`${choice.problem.message} Only static checks can run.`, choice.problem.hint);
  });
  const reached = providers.map((provider) =>
    check(provider.label, () => checkProvider(models, provider, offline)),
  );
  return [inUse, ...(await Promise.all(reached))];
}
