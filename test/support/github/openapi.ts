import { readFileSync } from 'node:fs';
import { departureFrom } from '../openapi.ts';

/**
 * `api.github.com.json` of `@octokit/openapi`. The package takes 400 MB, so only `.ci/run` installs it and sets
 * this. A file that is named and missing fails every test that starts the stand-in.
 */
export const DESCRIPTION_PATH = process.env.TEST_GITHUB_OPENAPI;

const description = DESCRIPTION_PATH ? JSON.parse(readFileSync(DESCRIPTION_PATH, 'utf8')) : null;

/** How a request departs from GitHub's description of its API. Null if it does not, or with no description. */
export function departureOf(route: string, parameters: Record<string, string>, body: unknown): string | null {
  return description && departureFrom(description, route, parameters, body);
}
