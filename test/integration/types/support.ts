import { finishReview, type ReviewOptions } from '#contract/review-run.ts';
import { startApp } from '../../support/app.ts';
import { repoWith, type Files, type TestRepo } from '../../support/repo.ts';

export const lines = (...each: string[]) => `${each.join('\n')}\n`;
export const tsconfig = (compilerOptions: object = { strict: true }, rest = {}) =>
  JSON.stringify({ compilerOptions, ...rest });

export async function reviewOf(
  repo: TestRepo,
  options: Partial<ReviewOptions> = {},
  { client } = startApp(),
) {
  const range = { branch: 'feat', base: { kind: 'divergence', ref: 'main' } } as const;
  const result = await finishReview(
    await client.review.run({ repo: repo.root, range, useModel: false, ...options }),
  );
  const typeErrors = result.findings.filter(({ rule }) => rule === 'type-error');
  return { result, typeErrors, places: typeErrors.map(({ path, line }) => `${path}:${line}`) };
}

export const review = (base: Files, tip: Files) => reviewOf(repoWith({ base, tip }));
