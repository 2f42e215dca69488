import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { departureFrom } from '../openapi.ts';

/**
 * GitLab's description of its API, in OpenAPI 3 as YAML or JSON. No package carries it, so nothing sets this but you.
 * Each route's own `params` are checked either way.
 */
const PATH = process.env.TEST_GITLAB_OPENAPI;

const description = PATH && (PATH.endsWith('.json') ? JSON.parse : parse)(readFileSync(PATH, 'utf8'));
/** The description of version 18.9 leaves these out. */
const UNDESCRIBED = /\/(discussions|notes)\b/;

/** Null if the request agrees with the description, or with no description. */
export function departureOf(route: string, parameters: Record<string, string>, body: object): string | null {
  if (!description || UNDESCRIBED.test(route)) return null;
  const sent = Object.keys(body).length > 0 ? body : null;
  return departureFrom(description, route.replace(' ', ' /api/v4'), parameters, sent);
}
